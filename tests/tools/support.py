"""What the tests with real outside tools share. Every server here is started by a test, on loopback."""

import contextlib
import http.server
import json
import os
import random
import socket
import subprocess
import threading
import time
import tomllib
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
# `.ci/run` names the binary that it has built here.
BINARY = Path(os.environ.get("BINARY_UNDER_TEST", ROOT / "target/debug/marble-escape"))
SUBMISSIONS = ROOT / "tests/submissions"
# Programs as students write them, faults and all, so no linter reads them.
PROGRAMS = ROOT / "tests/cases/programs"
# `.ci/run all` runs the exhaustive tests whole. Other runs take a sample of each.
IS_WHOLE = bool(os.environ.get("WHOLE_TESTS"))
PROBLEMS = [13459, 13460, 15644, 15653]
# Solved by RURD.
BOARD = ["#######", "#B..#.#", "#.#...#", "#R..#O#", "#######"]
# The seconds after which a command or a request has hung.
COMMAND_TIMEOUT = 900
REQUEST_TIMEOUT = 180
# A debug build on a busy machine can pass the usual deadlines. A test that is about one sets it with its flag.
NO_DEADLINES = {"MARBLE_DEADLINE_MS": "600000", "MARBLE_SUBMIT_DEADLINE_MS": "1800000"}

# Left alone, oj first asks the network for a newer version of itself.
OJ_WITHOUT_UPDATE_CHECK = (
    "from onlinejudge_command import main, update_checking; update_checking.run = lambda: True; main.main()"
)


def nginx(folder, replicas, judge=None):
    """The shipped configuration, with only its addresses changed."""
    port, site = free_port(), (ROOT / "deploy/nginx.conf").read_text()
    (upstream,) = (line for line in site.splitlines() if "server marble:8080" in line)
    servers = "\n".join(upstream.replace("marble:8080", f"127.0.0.1:{replica.port}") for replica in replicas)
    site = site.replace(upstream, servers).replace("listen 8080;", f"listen 127.0.0.1:{port};")
    site = site.replace("judge:8080", f"127.0.0.1:{(judge or replicas[0]).port}")
    return nginx_with(folder, site, port)


def nginx_with(folder, site, port):
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (folder / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ access_log off; {paths}\n{site}}}")
    return started(["nginx", "-p", folder, "-e", folder / "errors", "-c", "nginx.conf"], port)


def run(*words, code=0, **options):
    """The finished process, which must have this exit code unless that is None."""
    options.setdefault("text", not isinstance(options.get("input"), bytes))
    options.setdefault("timeout", COMMAND_TIMEOUT)
    done = subprocess.run([str(word) for word in words], capture_output=True, check=False, **options)
    assert code in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def eventually(attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise AssertionError("it never happened")


def sampled(items, count):
    return items if IS_WHOLE else random.Random(0).sample(items, count)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def fetch(url, body=None, headers=None):
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(url, data, headers or {}), timeout=REQUEST_TIMEOUT) as reply:
        text = reply.read().decode()
        return json.loads(text) if reply.headers["Content-Type"] == "application/json" else text


@contextlib.contextmanager
def started(words, port, env=os.environ, **options):
    """A process that serves on `port`, with its `url`."""
    options.setdefault("stdout", subprocess.DEVNULL)
    process = subprocess.Popen([str(word) for word in words], env=NO_DEADLINES | env, **options)
    try:
        process.port, process.url = port, f"http://127.0.0.1:{port}"
        eventually(lambda: fetch(f"{process.url}/healthz"))
        yield process
    finally:
        process.terminate()
        process.wait(60)


def serving(*flags, binary=BINARY, env=None, **options):
    port = free_port()
    return started([binary, "serve", "--port", port, *flags], port, env=os.environ | (env or {}), **options)


@contextlib.contextmanager
def mock(answer):
    """The URL of a server that gives `answer(path, body)`, a status, headers and bytes, for each POST."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            status, headers, body = answer(self.path, self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
