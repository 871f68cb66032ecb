"""What is killed, and when."""

import asyncio
import random
from contextlib import suppress
from itertools import cycle
from typing import Literal, NamedTuple, get_args

import psutil

from gridwarden_evaluation.faults.balancer import Passage
from gridwarden_evaluation.faults.cluster import PARTS, POLL_S, Cluster
from gridwarden_evaluation.faults.wiretap import Moment
from gridwarden_evaluation.servers import Server


class Strike(NamedTuple):
    part: str
    # None strikes whatever is going on.
    moment: Moment | None
    # What becomes of the message that was held. A `late` one arrives after the sweeper has been.
    fate: Literal["delivered", "lost", "late"] = "delivered"
    replica: int = 0
    pause_s: float = 0
    down_s: float = 0


class Kill(NamedTuple):
    strike: Strike
    proposal_id: str | None = None
    # Redis had confirmed the claim, and no call had reached the twin when the process was dead.
    is_between_claim_and_execution: bool = False


def plan(seed: int, count: int) -> list[Strike]:
    """In rounds that kill each part once. Every other strike is aimed at a step of an approval."""
    chance = random.Random(seed)  # noqa: S311
    moments = get_args(Moment)
    aims = {part: cycle(chance.sample(moments, len(moments))) for part in PARTS}
    parts = [part for _ in range(count) for part in chance.sample(PARTS, len(PARTS))][:count]
    return [
        Strike(
            part,
            None if number % 2 else next(aims[part]),
            chance.choice(("delivered", "lost", "late")),
            replica=chance.randrange(2),
            pause_s=chance.uniform(0.2, 3),
            down_s=chance.uniform(0, 2),
        )
        for number, part in enumerate(parts)
    ]


async def carry_out(
    strike: Strike, cluster: Cluster, done: asyncio.Future[Kill], late_s: float
) -> None:
    """Sets `done` once the process is dead, and returns once nothing is held any more."""
    await asyncio.sleep(strike.pause_s)
    replicas = cluster.parts[strike.part]
    while not (serving := [s for s in replicas if s in cluster.serving]):  # noqa: ASYNC110
        await asyncio.sleep(POLL_S)
    victim = serving[strike.replica % len(serving)]
    if not strike.moment:
        await cluster.kill(victim, strike.down_s)
        done.set_result(Kill(strike))
        return
    async with cluster.wiretap.holding(strike.moment) as held:
        involved = await asyncio.to_thread(_involved, replicas, held.passage)
        await cluster.kill(involved or victim, strike.down_s)
        is_between = cluster.wiretap.is_between_claim_and_execution(held.proposal_id)
        done.set_result(Kill(strike, held.proposal_id, is_between))
        held.is_lost = strike.fate == "lost"
        if strike.fate == "late":
            await asyncio.sleep(late_s)


def _involved(replicas: list[Server], passage: Passage) -> Server | None:
    """The one at either end of the held message."""
    for server in replicas:
        with suppress(psutil.NoSuchProcess):
            sockets = psutil.Process(server.process.pid).net_connections("tcp4")
            if server is passage.replica or any(s.laddr[1] == passage.caller_port for s in sockets):
                return server
    return None
