"""`gridwarden audit verify` needs no more memory for a long trail than for a short one."""

import subprocess
import sys
from datetime import timedelta
from itertools import count, islice

import pytest

from gridwarden_audit import chain, checkpoints
from tests.audit.trails import KEY, NOW, public_pem
from tests.support.stack import OUTAGE, PEAK

# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "gridwarden_cli", *sys.argv[1:]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak_mb = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(peak_mb, used.ru_utime + used.ru_stime)
"""

pytestmark = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


@pytest.fixture
async def recorded(rules):
    """Real events: ten questions, one approved study, and one run that a crash ended."""
    question = await rules.events(await rules.chat(PEAK))
    proposal = await rules.chat(OUTAGE)
    await rules.decide("/approve/", proposal)
    lost = [{**event, "run_id": "lost"} for event in question[:-1]]
    return [*question * 10, *await rules.events(proposal), *lost]


def repeated(events):
    for turn in count():
        time = NOW + timedelta(minutes=20 * turn)
        for event in events:
            own = {
                name: f"{event[name]}{turn}" for name in ("run_id", "proposal_id") if event[name]
            }
            if "deadline" in event:
                own["deadline"] = (time + timedelta(minutes=3)).isoformat()
            yield {**event, **own}, time


def verify(folder, events, length):
    export, digest = folder / "trail.jsonl", chain.GENESIS
    with export.open("w") as file:
        for seq, (event, time) in enumerate(islice(repeated(events), length), 1):
            line, digest = chain.seal(event, seq, time, digest)
            file.write(f"{line}\n")
    signed = checkpoints.sign(KEY, length, digest, NOW)
    (folder / "trail.jsonl.checkpoint").write_text(signed.model_dump_json())
    (folder / "audit.pub").write_bytes(public_pem(KEY))
    command = ["audit", "verify", export, "--public-key", folder / "audit.pub"]
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *command], text=True)
    size_mb = export.stat().st_size / 1e6
    export.unlink()
    assert output.startswith(f"Verified. The chain of {length} events")
    peak_mb, cpu_s = map(float, output.splitlines()[-1].split())
    sys.stdout.write(
        f"{length} events, {size_mb:.0f} MB: peak {peak_mb:.1f} MB, {cpu_s:.0f} s CPU\n"
    )
    return peak_mb


@pytest.mark.parametrize("length", [10_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
def test_memory_does_not_grow_with_the_trail(tmp_path, recorded, length):
    short_mb = verify(tmp_path, recorded, 1000)
    assert verify(tmp_path, recorded, length) < short_mb + 5
