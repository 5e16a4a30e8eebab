"""What only Windows has: its folders, its proxy settings, a GBK console, Ctrl-C, and a worker that watches its own size.

test-on-wine.sh runs this with the path of bl.exe. It changes the registry of that script's Wine prefix.
"""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from try_installs import expect, pdf

PROXY_SETTINGS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings"
asked: list[str] = []


class Source(BaseHTTPRequestHandler):
    """It titles its one result with the query, and answers as a proxy too."""

    def do_GET(self) -> None:
        asked.append(self.path)
        if self.path == "/huge.pdf":
            body = pdf(zlib.compress(b"q " * 20_000_000))
        else:
            query = parse_qs(urlsplit(self.path).query)["q"][0]
            body = json.dumps(
                {"items": [{"title": f"{query}结果", "url": "https://a.test/", "snippet": query}]}
            ).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def wine(*words: str) -> str:
    return subprocess.run(["wine", *words], check=False, stdout=subprocess.PIPE, encoding="utf-8").stdout


def on_console(words: list[str], interrupt_at: str | None = None) -> tuple[int, str]:
    """The exit code and the screen's text. Ctrl-C is typed once `interrupt_at` shows."""
    child, console = pty.fork()
    if child == 0:
        os.execvp("sh", ["sh", "-c", 'stty cols 200 rows 50; exec wine "$@"', "sh", *words])
    shown = b""
    try:
        while piece := os.read(console, 4096):
            shown += piece
            if interrupt_at and interrupt_at.encode() in shown:
                time.sleep(0.5)
                os.write(console, b"\x03")
                interrupt_at = None
    except OSError:
        # This is how Linux says that the other side has closed.
        pass
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return code, re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", " ", shown.decode())


def check_folders() -> None:
    values = json.loads(wine("bl.exe", "config", "show", "--json"))["values"]
    expect(r"\AppData\Local\bl", next(value["value"] for value in values if value["name"] == "state folder"))
    expect(r"\AppData\Roaming\bl\config.toml", wine("bl.exe", "config", "path"))


def check_gbk_console() -> None:
    _, shown = on_console(["cmd", "/c", "chcp 936 && chcp && bl.exe --config local.toml search web 潮汐表"])
    expect("936", shown)
    expect("潮汐表结果", shown.replace(" ", ""))


def check_ctrl_c() -> None:
    Path("queries.txt").write_text("".join(f"tide {number}\n" for number in range(5000)), "utf-8")
    code, shown = on_console(["bl.exe", "--config", "local.toml", "search", "batch", "queries.txt"], "request_id")
    expect("130 True", f"{code} {'interrupted' in shown}")
    code, _ = on_console(["bl.exe", "--config", "local.toml", "serve", "--listen", "127.0.0.1:0"], "listening")
    expect("the server exited 0", f"the server exited {code}")


def check_system_proxy(address: str) -> None:
    wine("reg", "add", PROXY_SETTINGS, "/f", "/v", "ProxyServer", "/d", address)
    wine("reg", "add", PROXY_SETTINGS, "/f", "/v", "ProxyEnable", "/t", "REG_DWORD", "/d", "1")
    try:
        expect("tide结果", wine("bl.exe", "--config", "far.toml", "search", "web", "tide", "--no-cache"))
        expect("http://far.test/", asked[-1])
    finally:
        wine("reg", "add", PROXY_SETTINGS, "/f", "/v", "ProxyEnable", "/t", "REG_DWORD", "/d", "0")


def check_memory_limit(address: str) -> None:
    report = wine("bl.exe", "--config", "local.toml", "fetch", f"http://{address}/huge.pdf", "--timeout", "600")
    expect("memory", json.loads(report)["error"]["message"])


def check_setup_quoting() -> None:
    """cmd must read the printed command back as the same words, from a folder with a space in its name."""
    command = wine("bl.exe", "--config", "local.toml", "setup", "claude-code").split('"--" ')[1]
    Path("try.cmd").write_text("@" + command.replace(" mcp ", " config show "), "utf-8")
    expect("source.local.url", wine("cmd", "/c", "try.cmd"))


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Source)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"127.0.0.1:{server.server_port}"
    for name in [name for name in os.environ if name.startswith("BL_") or name.upper().endswith("_PROXY")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="with space ") as folder:
        shutil.copy(sys.argv[1], folder)
        os.chdir(folder)
        for name, host in [("local", address), ("far", "far.test")]:
            settings = 'limits.timeout = 600\nfetch.allow = ["127.0.0.1/32"]\nsearch.sources = ["local"]\n'
            Path(f"{name}.toml").write_text(f'{settings}source.local.url = "http://{host}/?q={{query}}"', "utf-8")
        check_folders()
        check_gbk_console()
        check_ctrl_c()
        check_system_proxy(address)
        check_setup_quoting()
        check_memory_limit(address)
    print("the console, the folders, the system's proxy and the worker's limit all work")


if __name__ == "__main__":
    main()
