"""The product as a user runs it: the gridwarden command, and four processes."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.support.servers import wait_until

COMMAND = (sys.executable, "-m", "gridwarden_cli")


def gridwarden(*arguments, typed=""):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=typed, capture_output=True, text=True, timeout=900
    )


class Product:
    def __init__(self, process, data_dir):
        self.process, self.data_dir = process, data_dir

    @property
    def local(self):
        return json.loads((self.data_dir / "local.json").read_text())

    def run(self, *arguments, typed=""):
        return gridwarden(*arguments, "--data-dir", self.data_dir, typed=typed)

    def post(self, path, **body):
        headers = {"authorization": f"Bearer {self.local['tokens']['operator']}"}
        url = f"{self.local['url']}/api/v1{path}"
        return httpx.post(url, json=body, headers=headers, timeout=900, trust_env=False)

    def chat(self, message):
        return self.post("/chat/", message=message).raise_for_status().json()

    def approve(self, reply):
        return self.post(
            "/approve/", session_id=reply["session_id"], token=reply["approval"]["token"]
        )

    def verified_trail(self):
        """The events, once `audit verify` has checked their chain and guarantees."""
        export = self.data_dir / "trail.jsonl"
        assert self.run("audit", "export", "--out", export).returncode == 0
        verified = gridwarden(
            "audit", "verify", export, "--public-key", self.data_dir / "audit.pub"
        )
        assert verified.returncode == 0, verified.stdout + verified.stderr
        return [json.loads(line) for line in export.read_text().splitlines()]


@contextmanager
def running(data_dir, *options, command=COMMAND, **settings):
    environment = {f"GRIDWARDEN_{name.upper()}": str(value) for name, value in settings.items()}
    with subprocess.Popen(
        [*command, "up", "--data-dir", data_dir, "--port", "0", *options],
        env={**os.environ, **environment},
        cwd=data_dir.parent,
    ) as process:
        try:
            wait_until(
                lambda: (data_dir / "local.json").exists() or process.poll() is not None,
                "gridwarden up",
                600,
            )
            assert process.poll() is None
            yield Product(process, data_dir)
        finally:
            process.terminate()


def load_day(folder):
    """Imports 31 July 2020 into a new store. Load peaks at 14:00, with 9,500 MW."""
    shares = {"load.actual": 1, "generation.gas": 0.5, "generation.lignite": 0.15}
    shares |= {f"generation.{fuel}": 0.06 for fuel in ("hydro", "solar", "wind")}
    lines = [",".join(["time", *shares])]
    for hour in range(24):
        load = 9500 - 250 * abs(hour - 14)
        values = (f"{load * share:.0f}" for share in shares.values())
        lines.append(",".join([f"2020-07-31T{hour:02}:00+03:00", *values]))
    (table := folder / "day.csv").write_text("\n".join(lines))
    columns = [part for name in shares for part in ("--column", f"{name}={name}")]
    imported = gridwarden("import", table, "--data-dir", folder / "store", *columns)
    assert imported.returncode == 0, imported.stderr
    return folder / "store"
