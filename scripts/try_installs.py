"""Installs the packages in dist/ as users would, away from the checkout and with no Rust on PATH.

Each install must search, read a PDF and answer an MCP client. The source, the PDF and npm's registry are one server on
loopback.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DIST = Path(__file__).resolve().parent.parent / "dist"
TITLE = "青岛潮汐表"
SENTENCE = "High water in the harbour is at noon, and the pilots put out to sea an hour before it."
PROGRAMS_FOLDER = "Scripts" if os.name == "nt" else "bin"


def pdf(deflated_content: bytes) -> bytes:
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (len(deflated_content), deflated_content),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = b"%PDF-1.4\n"
    table = b"xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return body + table + b"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(body)


def registry_pages(origin: str) -> dict[str, bytes]:
    pages = {}
    for package in DIST.glob("*.tgz"):
        with tarfile.open(package) as archive:
            manifest = json.load(archive.extractfile("package/package.json") or sys.exit(f"{package} has no manifest"))
        manifest["dist"] = {"tarball": f"{origin}/{package.name}"}
        name, version = manifest["name"], manifest["version"]
        listing = {"name": name, "dist-tags": {"latest": version}, "versions": {version: manifest}}
        pages[f"/{name}"] = json.dumps(listing).encode()
        pages[f"/{package.name}"] = package.read_bytes()
    return pages


def start_server() -> str:
    results = {"items": [{"title": TITLE, "url": "https://example.com/tides", "snippet": "今日满潮在正午。"}]}
    text = "BT /F1 10 Tf 40 700 Td 14 TL " + f"({SENTENCE}) ' " * 5 + "ET"
    pages = {"/search": json.dumps(results).encode(), "/tides.pdf": pdf(zlib.compress(text.encode()))}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = pages.get(self.path.split("?")[0], b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    origin = f"http://127.0.0.1:{server.server_port}"
    pages.update(registry_pages(origin))
    return origin


def holds(folder: str, program: str) -> bool:
    return shutil.which(program, path=folder) is not None


def enter_new_home(home: Path, origin: str) -> None:
    config = (
        f'search.sources = ["local"]\nfetch.allow = ["127.0.0.1/32"]\nsource.local.url = "{origin}/search?q={{query}}"'
    )
    (home / "config.toml").write_text(config, "utf-8")
    os.chdir(home)
    # A folder that holds Rust may hold Node too, as Homebrew's does, and must then stay.
    folders = [folder for folder in os.get_exec_path() if holds(folder, "node") or not holds(folder, "cargo")]
    os.environ.update(
        PATH=os.pathsep.join(folders),
        BL_CONFIG=str(home / "config.toml"),
        BL_STATE_DIR=str(home / "state"),
        UV_CACHE_DIR=str(home / "uv"),
        NPM_CONFIG_CACHE=str(home / "npm"),
        NPM_CONFIG_UPDATE_NOTIFIER="false",
    )


def run(*command: str | Path, given: str = "") -> str:
    folder, name = os.path.split(command[0])
    program = shutil.which(name, path=folder or None) or sys.exit(f"{command[0]} cannot be found")
    done = subprocess.run([program, *command[1:]], input=given, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return done.stdout


def expect(words: str, output: str) -> None:
    if words not in output:
        sys.exit(f"{words!r} is not in: {output}")


def try_command(name: str, command: list[str | Path], origin: str) -> None:
    expect(TITLE, run(*command, "search", "web", "潮汐表", "--no-cache"))
    expect(SENTENCE, run(*command, "fetch", f"{origin}/tides.pdf", "--no-cache"))
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "try", "version": "1"}}
    messages: list[dict[str, object]] = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "bl_search_web", "arguments": {"keyword": "潮汐表"}}},
    ]
    lines = [json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages]
    expect(TITLE, run(*command, "mcp", given="".join(lines)))
    print(f"{name}: searched, read a PDF and answered over MCP")


def main() -> None:
    origin = start_server()
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        enter_new_home(home, origin)
        local_files: list[str | Path] = ["--no-index", "--find-links", DIST]

        try_command("uvx", ["uvx", "--offline", "--python", sys.executable, *local_files, "bl-search"], origin)
        try_command("npx", ["npx", "--yes", "--no-audit", f"--registry={origin}", "bl-search"], origin)

        run("npm", "install", "--global", "--prefix", home / "global", "--offline", "--no-audit", *DIST.glob("*.tgz"))
        try_command("npm", [home / "global" / ("" if os.name == "nt" else "bin") / "bl-search"], origin)

        run(sys.executable, "-m", "venv", "venv")
        programs = home / "venv" / PROGRAMS_FOLDER
        run(programs / "pip", "install", "--quiet", "--disable-pip-version-check", *local_files, "bl-search")
        try_command("pip", [programs / "bl"], origin)
        reading = f"import bl_search; print(bl_search.fetch('{origin}/tides.pdf', no_cache=True).pages[0].content)"
        expect(SENTENCE, run(programs / "python", "-c", reading))

        [archive] = [*DIST.glob("bl-search-*.tar.gz"), *DIST.glob("bl-search-*.zip")]
        shutil.unpack_archive(archive, "unpacked")
        [folder] = (home / "unpacked").iterdir()
        try_command("archive", [folder / "bl-search"], origin)
        # Windows cannot remove the folder that a process is in.
        os.chdir(DIST)


if __name__ == "__main__":
    main()
