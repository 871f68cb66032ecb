"""Installed outside the checkout, the product runs."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.product import running

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_plain_install_answers_and_serves_its_console(tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs = tmp_path / "venv" / "bin"
    package = f"git+{PROJECT.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [programs / "pip", "wheel", "--no-deps", "-w", tmp_path, PROJECT], check=True
        )
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", package], check=True)

    with running(tmp_path / "store", "--sample", command=[programs / "gridwarden"]) as product:
        assert "sample data" in product.chat("peak load yesterday?")["text"]
        for page in ("/console/", "/docs"):
            url = product.local["url"] + page
            assert "<script" in httpx.get(url, follow_redirects=True, trust_env=False).text
