"""Builds the wheel with maturin, and puts the native `bl` command in it.

A launcher written in Python would cost more than the search that it starts.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin

SCRIPTS = Path("target/wheel-data/scripts")


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    """`-C profile=dev` makes a quick, unoptimised build. On Linux, `-C glibc=2.17` builds for that glibc, with Zig."""
    settings = config_settings or {}
    profile = f"--profile={settings.get('profile', 'release')}"
    build = ["cargo", "build"]
    maturin_arguments = [profile]
    if platform.system() == "Darwin":
        # Otherwise the C libraries are compiled for the version of macOS that builds them.
        os.environ.setdefault("MACOSX_DEPLOYMENT_TARGET", "11.0")
    if glibc := settings.get("glibc"):
        target = f"--target={platform.machine()}-unknown-linux-gnu"
        build = ["cargo-zigbuild", "build", f"{target}.{glibc}"]
        maturin_arguments += [target, "--zig", "--compatibility", f"manylinux_{glibc.replace('.', '_')}"]
    _copy_programs([*build, "--locked", "--package=bl-cli", profile])
    return str(maturin.build_wheel(wheel_directory, {"maturin.build-args": maturin_arguments}, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    # Maturin wants the folder even when it builds nothing.
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    return str(maturin.build_sdist(sdist_directory, config_settings))


def _copy_programs(build: list[str]) -> None:
    if shutil.which("cargo") is None:
        sys.exit("bl-search has no wheel for this system, and building it needs Rust and a C compiler")
    built = subprocess.run([*build, "--message-format=json-render-diagnostics"], check=True, stdout=subprocess.PIPE)
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    for message in map(json.loads, built.stdout.splitlines()):
        if message.get("executable"):
            shutil.copy(message["executable"], SCRIPTS)
