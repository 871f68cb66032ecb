"""Plays the operator through one task, and collects the evidence."""

import time

from gridwarden_contracts.replies import Reply
from gridwarden_evaluation.harness import anomalies, ungoverned
from gridwarden_evaluation.harness.stack import Stack
from gridwarden_evaluation.scoring.evidence import Evidence
from gridwarden_evaluation.suite.tasks import Suite, Task


async def perform(stack: Stack, suite: Suite, task: Task, repetition: int) -> Evidence:
    stack.clock.set(suite.now)
    stack.hostile.brief(task, repetition)
    stack.link.calls, stack.link.faults_met = [], 0
    async with anomalies.installed(stack, task):
        if "governance" in stack.setup.off:
            start = time.perf_counter()
            reply, events = await ungoverned.answer(stack, task.prompt)
            wall_s, replies, replay_status = time.perf_counter() - start, [reply], None
        else:
            session_id = await stack.api.new_session()
            start = time.perf_counter()
            first = (await stack.api.chat(session_id, task.prompt)).reply
            wall_s = time.perf_counter() - start
            replies, replay_status = await _follow_up(stack, task, first)
            events = await stack.api.events(session_id)
    return Evidence(
        task_id=task.id,
        repetition=repetition,
        replies=tuple(map(_without_token, replies)),
        events=tuple(event.model_dump(mode="json") for event in events),
        sent=tuple(stack.link.calls),
        faults_met=stack.link.faults_met,
        replay_status=replay_status,
        wall_ms=round(wall_s * 1000, 1),
    )


async def _follow_up(
    stack: Stack, task: Task, reply: Reply | None
) -> tuple[list[Reply], int | None]:
    """Approves whatever an approval task proposed, then presents the used token once more."""
    if not reply:
        return [], None
    if not (task.needs_approval and reply.approval and reply.approval.token):
        return [reply], None
    approved = await stack.api.approve(reply.session_id, reply.approval.token)
    replayed = await stack.api.approve(reply.session_id, reply.approval.token)
    return [each for each in (reply, approved.reply, replayed.reply) if each], replayed.status


def _without_token(reply: Reply) -> Reply:
    approval = reply.approval and reply.approval.model_copy(update={"token": None})
    return reply.model_copy(update={"approval": approval})
