"""Throwaway PostgreSQL and Redis servers, started from the machine's own binaries."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def absent(what):
    if os.environ.get("REQUIRE_SERVERS"):
        pytest.fail(f"{what} is not installed, and REQUIRE_SERVERS allows no skip")
    pytest.skip(f"{what} is not installed")


def _postgres_program(name):
    # Debian keeps the server's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name) or absent("PostgreSQL")


@contextmanager
def postgres():
    """Yields the server's URL, without a database name."""
    initdb, pg_ctl = _postgres_program("initdb"), _postgres_program("pg_ctl")
    # PostgreSQL refuses to run as root.
    owner = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="gridwarden-pg-") as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(*command):
            subprocess.run(
                [*command, "-D", f"{folder}/data"],
                user=owner,
                cwd=folder,
                check=True,
                stdout=subprocess.DEVNULL,
            )

        run(initdb, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off -c max_connections=200"
        run(pg_ctl, "start", "-w", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}"
        finally:
            run(pg_ctl, "stop", "-m", "immediate")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def redis():
    program = shutil.which("redis-server") or absent("Redis")
    port = free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: _listens(port), "Redis")
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()
