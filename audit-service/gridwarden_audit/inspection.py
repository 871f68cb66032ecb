"""Verifies the stored trail for an auditor who asks, at a cost that a long trail can bear.

A short trail is read whole for every answer. A long one is read whole in the background, now and
then, and between those passes only its new events are read.
"""

import asyncio
import time
from datetime import datetime
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from gridwarden_audit import checkpoints
from gridwarden_audit.guarantees import Judge
from gridwarden_audit.trail import Trail
from gridwarden_audit.verification import BrokenError, Walk
from gridwarden_contracts.trail import Checkpoint, ExportQuery, Verification
from gridwarden_runtime.clock import Clock

# The longest that an answer waits for a pass, and the longest pass that every answer repeats.
PATIENCE_S = 2.0
# A longer pass is repeated only after this many times its own duration.
REST = 20
PAGE = 200


class _Pass:
    def __init__(self, trail: Trail, key: Ed25519PublicKey, started_at: datetime) -> None:
        self._trail, self._key, self._started_at = trail, key, started_at
        self._walk = Walk(Judge())
        self._count = 0
        self._signed: Checkpoint | None = None
        self._fault: BrokenError | None = None
        self.is_complete = False

    async def catch_up(self) -> None:
        # In this order, so that a checkpoint signed meanwhile is not ahead of the head.
        newest = await self._trail.newest_checkpoint()
        head = await self._trail.head()
        known = [head, *([checkpoints.head_of(newest)] if newest else [])]
        self._count = max(self._walk.head.seq, *(each.seq for each in known))
        try:
            while not self._fault and (after := self._walk.head.seq) < self._count:
                lines = await self._trail.export(
                    ExportQuery(after=after, through=self._count, limit=PAGE)
                )
                if not lines:
                    self._walk.require(self._count)
                heads = known + await self._trail.signed_heads(after, after + len(lines))
                await asyncio.to_thread(self._walk.follow, [x.text.encode() for x in lines], heads)
            if not self._fault:
                self._cover(newest, head.seq)
        except BrokenError as error:
            self._fault = error
        self.is_complete = True

    def _cover(self, newest: Checkpoint | None, count: int) -> None:
        if count < self._walk.head.seq:
            raise BrokenError(f"The trail was set back to event {count}.", count + 1)
        if newest and checkpoints.is_signed_by(newest, self._key):
            self._signed = newest

    def report(self) -> Verification:
        checked, signed = self._walk.head.seq, None if self._fault else self._signed
        state: Literal["intact", "broken", "checking"]
        faults = [fault for fault in (self._walk.breach, self._fault) if fault]
        if faults:
            state, text = "broken", " ".join(map(str, faults))
        elif not self.is_complete or checked < self._count:
            state, text = "checking", f"{checked} of {self._count} events are checked so far."
        else:
            state, text = "intact", f"The chain of {checked} events is intact. G1 to G4 held."
        return Verification(
            state=state,
            text=text,
            count=self._count,
            checked=checked,
            first_bad_event=faults[0].seq if faults else None,
            signed_through=signed.seq if signed else 0,
            signed_at=signed.time if signed else None,
            checked_at=self._started_at,
        )


class Inspection:
    def __init__(
        self, trail: Trail, key: Ed25519PublicKey, clock: Clock, patience_s: float = PATIENCE_S
    ) -> None:
        self._trail, self._key, self._clock, self._patience_s = trail, key, clock, patience_s
        self._shown = _Pass(trail, key, clock())
        self._work: asyncio.Task[None] | None = None
        self._repeat_at = 0.0

    async def report(self) -> Verification:
        """Callers share one piece of work, which goes on when they stop waiting for it."""
        if not self._work or self._work.done():
            is_due = time.monotonic() >= self._repeat_at
            self._work = asyncio.create_task(self._whole() if is_due else self._shown.catch_up())
        work = self._work
        await asyncio.wait([work], timeout=self._patience_s)
        if work.done():
            work.result()
        return self._shown.report()

    async def close(self) -> None:
        if self._work:
            self._work.cancel()
            await asyncio.gather(self._work, return_exceptions=True)

    async def _whole(self) -> None:
        started, new = time.monotonic(), _Pass(self._trail, self._key, self._clock())
        # The last result stands, with its time, until there is a newer one.
        if not self._shown.is_complete:
            self._shown = new
        await new.catch_up()
        self._shown, took_s = new, time.monotonic() - started
        self._repeat_at = time.monotonic() + REST * took_s if took_s > self._patience_s else 0
