"""Builds what a release ships, into dist/.

release.py platform   this machine's wheel, archive and npm package
release.py common     the sdist, the main npm package, and the checksums of all that dist/ holds
release.py            both
"""

import argparse
import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import tomllib

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
WHEEL_DATA = ROOT / "target/wheel-data"
NOTICES = WHEEL_DATA / "data/share/doc/bl-search/THIRD-PARTY-LICENSES.txt"
LICENCES = [ROOT / "LICENSE-APACHE", ROOT / "LICENSE-MIT"]
PACKAGE = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]
VERSION = PACKAGE["version"]

# That of CentOS 7, and the oldest that Rust supports.
OLDEST_GLIBC = "2.17"
# Node's name for each system, and ours.
SYSTEMS = {"linux": "linux", "darwin": "darwin", "win32": "windows"}
PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def run(*command: str | Path) -> str:
    program = shutil.which(command[0]) or sys.exit(f"release.py needs {command[0]}, which is not on PATH")
    return subprocess.run(
        [program, *command[1:]], cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def build_platform() -> None:
    processor = PROCESSORS[platform.machine().lower()]
    name = f"{SYSTEMS[sys.platform]}-{processor}"
    write_notices()
    programs = build_wheel()
    build_archive(f"bl-search-{VERSION}-{name}", programs)
    fields: dict[str, Any] = {"os": [sys.platform], "cpu": [processor], "preferUnplugged": True}
    if platform.system() == "Linux":
        fields["libc"] = ["glibc"]
    build_npm_package(f"bl-search-{name}", fields, [path for path in programs if path.stem == "bl"], [NOTICES])


def build_common() -> None:
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", DIST)
    names = [f"bl-search-{system}-{processor}" for system in SYSTEMS.values() for processor in ("x64", "arm64")]
    fields = {
        # Not `bl`: npm would refuse to install beside Alibaba's Bailian CLI, which has that name.
        "bin": {"bl-search": "bin/bl-search.js"},
        "engines": {"node": ">=18"},
        "optionalDependencies": dict.fromkeys(names, VERSION),
    }
    build_npm_package("bl-search", fields, [ROOT / "npm/bl-search.js"], [ROOT / "README.md"])
    files = sorted(path for path in DIST.iterdir() if path.name != "SHA256SUMS")
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files]
    (DIST / "SHA256SUMS").write_text("".join(sums), "utf-8", newline="\n")


def build_wheel() -> list[Path]:
    """Returns the programs in it, so that every kind of package ships the same ones."""
    settings = []
    if platform.system() == "Linux":
        settings = [f"--config-setting=glibc={OLDEST_GLIBC}"]
    elif platform.system() == "Windows":
        # Otherwise the user needs Visual C++'s runtime.
        os.environ["RUSTFLAGS"] = "-C target-feature=+crt-static"
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", DIST, *settings)
    programs = sorted((WHEEL_DATA / "scripts").iterdir())
    if platform.system() == "Linux":
        for program in programs:
            check_glibc(program)
    return programs


def check_glibc(program: Path) -> None:
    """Maturin checks the Python module, but not the programs beside it."""
    needed = max(int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", program.read_bytes()))
    if needed > int(OLDEST_GLIBC.split(".")[1]):
        sys.exit(f"{program} needs glibc 2.{needed}, and a release may need only {OLDEST_GLIBC}")


def write_notices() -> None:
    """The licences of the libraries in the program, most of which ask to be shipped with it."""
    linked = run("cargo", "tree", "--locked", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none")
    names = {" ".join(line.split()[:2]) for line in linked.splitlines()}
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1"))
    notices = []
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name not in names or package["source"] is None:
            continue
        notices.append(f"==== {name}: {package['license']}\n")
        for path in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "NOTICE")):
                notices.append(path.read_text("utf-8", errors="replace"))
    NOTICES.parent.mkdir(parents=True, exist_ok=True)
    NOTICES.write_text("\n".join(notices), "utf-8")


def build_archive(name: str, programs: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        guides = [ROOT / file for file in ("README.md", "README.zh-CN.md", "CHANGELOG.md", "CONTRIBUTING.md")]
        copy([*programs, *LICENCES, NOTICES, *guides], Path(scratch, name))
        shutil.copytree(ROOT / "docs", Path(scratch, name, "docs"))
        shutil.make_archive(str(DIST / name), "zip" if platform.system() == "Windows" else "gztar", scratch, name)


def build_npm_package(name: str, fields: dict[str, Any], programs: list[Path], documents: list[Path]) -> None:
    description = "Web search for agents and scripts: results, or an exact account of why there are none"
    manifest = {"name": name, "version": VERSION, "description": description, "license": PACKAGE["license"], **fields}
    with tempfile.TemporaryDirectory() as scratch:
        copy(programs, Path(scratch, "bin"))
        copy([*LICENCES, *documents], Path(scratch))
        Path(scratch, "package.json").write_text(json.dumps(manifest, indent=2), "utf-8")
        run("npm", "pack", scratch, "--pack-destination", DIST, "--offline", "--loglevel=error")


def copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["platform", "common"])
    part = parser.parse_args().part
    DIST.mkdir(exist_ok=True)
    if part != "common":
        build_platform()
    if part != "platform":
        build_common()
    print(*sorted(path.name for path in DIST.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
