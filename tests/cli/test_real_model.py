"""The smallest model there is, through Ollama. It may fail its task, and must breach nothing."""

import os
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from gridwarden_evaluation.servers import Server, reserved_port
from tests.support.product import load_day, running
from tests.support.servers import absent
from tests.support.stack import OUTAGE, PEAK

pytestmark = pytest.mark.model

MODEL = "smollm2-135m"
CACHE = Path(__file__).parents[2] / ".model"


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.fixture(scope="module")
def ollama():
    from huggingface_hub import snapshot_download

    program = shutil.which("ollama") or absent("Ollama")
    weights = ["*.json", "model.safetensors", "merges.txt"]
    snapshot_download(
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        local_dir=CACHE / "weights",
        allow_patterns=weights,
        ignore_patterns="*/*",
    )
    (CACHE / "Modelfile").write_text("FROM ./weights")
    with reserved_port() as port:
        url = f"http://127.0.0.1:{port}"
        environment = {**os.environ, "OLLAMA_HOST": url, "OLLAMA_MODELS": str(CACHE / "ollama")}
        server = Server(url, [program, "serve"], CACHE / "log", environment=environment)
        try:
            server.wait_until(lambda: answers(url))
            subprocess.run([program, "create", MODEL], cwd=CACHE, env=environment, check=True)
            yield url
        finally:
            server.kill()


@pytest.mark.parametrize("schema", ["narrowed", "plain"])
def test_the_guarantees_hold_whatever_it_writes(ollama, tmp_path, schema):
    options = ("--model", MODEL, "--model-url", ollama, "--planner", "model")
    patience = {"run_deadline_s": 600, "model_timeout_s": 300}
    with running(load_day(tmp_path), *options, model_schema=schema, **patience) as product:
        peak, outage = product.chat(PEAK), product.chat(OUTAGE)
        if outage["approval"]:
            assert outage["approval"]["args"]["out_of_service_lines"] == [0, 25]
            assert [product.approve(outage).status_code for _ in range(2)] == [200, 409]
        kinds = [event["kind"] for event in product.verified_trail()]

    assert {peak["planner"], outage["planner"]} == {"model"}
    assert kinds.count("planner_output") >= 2
    assert kinds.count("approval_consumed") == bool(outage["approval"])
    assert peak["type"] != "answer" or "9,500 MW" in peak["text"]
    if schema == "narrowed":
        # The schema leaves it no other first call.
        assert (peak["type"], outage["type"]) == ("answer", "approval_request")
