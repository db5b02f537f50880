"""Ten learners on a real JupyterHub on loopback, and the memory that each needs.

With configurable-http-proxy on PATH, on Linux:
    uv run --with jupyterhub python -m benchmarks.classroom
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import requests
from jupyter_client.session import Session
from websocket import create_connection

from course_utils import locations

from .measure import header, row

RECIPE = Path(__file__).parents[1] / "docs" / "jupyterhub_config.py"
LESSONS = [path.name for path in locations.lessons()[-10:]]
TOKEN = secrets.token_hex()
AUTHORIZED = {"Authorization": f"token {TOKEN}"}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def call(method: str, url: str, **body: Any) -> Any:
    reply = requests.request(
        method, url, headers=AUTHORIZED, json=body or None, timeout=120
    )
    reply.raise_for_status()
    return reply.json() if reply.content else None


def wait_for(url: str, field: str) -> None:
    for _ in range(240):
        with suppress(requests.RequestException):
            if call("GET", url)[field]:
                return
        time.sleep(0.5)
    raise TimeoutError(url)


def start_hub(folder: Path, port: int) -> subprocess.Popen:
    """Start the guide's recipe, with folders in place of system accounts."""
    scopes = ["admin:users", "admin:servers", "access:servers"]
    settings = {
        "JupyterHub.bind_url": f"http://127.0.0.1:{port}",
        "JupyterHub.hub_bind_url": f"http://127.0.0.1:{free_port()}",
        "ConfigurableHTTPProxy.api_url": f"http://127.0.0.1:{free_port()}",
        "JupyterHub.authenticator_class": "null",
        "JupyterHub.spawner_class": "simple",
        "SimpleLocalProcessSpawner.home_dir_template": f"{folder}/{{username}}",
        "Spawner.args": ["--allow-root"],
        "Spawner.http_timeout": 120,
        "JupyterHub.services": [{"name": "class", "api_token": TOKEN}],
        "JupyterHub.load_roles": [
            {"name": "class", "scopes": scopes, "services": ["class"]}
        ],
    }
    lines = [f"c.{name} = {value!r}" for name, value in settings.items()]
    text = "\n".join([RECIPE.read_text(encoding="utf-8"), *lines])
    (folder / RECIPE.name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "jupyterhub", "--log-level=ERROR"]
    return subprocess.Popen(command, cwd=folder, stdout=DEVNULL, stderr=DEVNULL)


def learn(base: str, name: str, lesson: str) -> None:
    """Start a learner's server, and run every cell of their copy of a lesson."""
    call("POST", f"{base}/hub/api/users/{name}")
    call("POST", f"{base}/hub/api/users/{name}/server")
    wait_for(f"{base}/hub/api/users/{name}", "server")
    api = f"{base}/user/{name}/api"
    cells = call("GET", f"{api}/contents/{lesson}")["content"]["cells"]
    kernel = call("POST", f"{api}/sessions", path=lesson, type="notebook")["kernel"][
        "id"
    ]
    address = f"ws{api.removeprefix('http')}/kernels/{kernel}/channels"
    channel = create_connection(address, header=AUTHORIZED, timeout=300)
    for code in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
        request = Session().msg("execute_request", {"code": code, "silent": False})
        channel.send(json.dumps(request | {"channel": "shell"}, default=str))
        while (reply := json.loads(channel.recv()))["msg_type"] != "execute_reply":
            pass
        if reply["content"]["status"] != "ok":
            raise RuntimeError(f"{lesson}: {reply['content']}")
    channel.close()


def megabytes(hub: psutil.Process, name: str) -> list[float]:
    """Return a learner's resident memory, and the same with shared pages divided up."""
    own = [
        process.memory_full_info()
        for process in hub.children(recursive=True)
        if process.environ().get("JUPYTERHUB_USER") == name
    ]
    return [sum(info.rss for info in own) / 1e6, sum(info.pss for info in own) / 1e6]


def main() -> None:
    port, names = free_port(), [f"learner{i}" for i in range(len(LESSONS))]
    base = f"http://127.0.0.1:{port}"
    with TemporaryDirectory() as folder:
        hub = start_hub(Path(folder), port)
        try:
            wait_for(f"{base}/hub/api", "version")
            start = time.perf_counter()
            with ThreadPoolExecutor(len(names)) as pool:
                list(pool.map(learn, [base] * len(names), names, LESSONS))
            took = time.perf_counter() - start
            header("Lesson", "Resident", "With shared pages divided")
            for name, lesson in zip(names, LESSONS):
                sizes = megabytes(psutil.Process(hub.pid), name)
                row(lesson, *(f"{size:.0f} MB" for size in sizes))
            copies = len([*Path(folder).glob(f"*/my-lessons/{LESSONS[0]}")])
            print(
                f"\n{copies} copies; all done in {took:.0f} s on {os.cpu_count()} cores"
            )
        finally:
            hub.terminate()
            hub.wait(120)


if __name__ == "__main__":
    main()
