"""Which notifications a request means."""

from dataclasses import replace
from itertools import pairwise

from gridwarden_contracts.tools.notifications import MAX_NOTIFICATIONS
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.kinds import DAYS, NETWORK, NUMBERS
from gridwarden_governance.reading.words.tokens import Token, has, numbers, values


def with_notifications(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    timed = has(tokens, *DAYS, "clock", "hours", "daypart") and not has(tokens, "borrowed")
    filtered = timed or has(tokens, *NETWORK, "country", "qualifier")
    notes.qualified |= "order" in values(tokens, "qualifier")
    ids, counts = numbers(tokens, "ids", "numbers"), numbers(tokens, "how_many")
    notes.doubt(
        "count or id",
        any(t.kind == "how_many" and t.text == "loose" for t in tokens) and not has(tokens, "last"),
    )
    # Whatever stands in "the last ... alerts" was meant as a count.
    uncounted = any(
        one.kind == "last" and other.kind in ("date", "clock", "unknown")
        for one, other in pairwise(tokens)
    )
    notes.doubt("number", has(tokens, "dotted") or (uncounted and not counts))
    counting = "many" in values(tokens, "notification")
    counting |= has(tokens, "only", "last", "statistic", "more")
    # "Notification 20, no, just 8" may want eight of them, or the eighth.
    revised = base.tool == "get_notification" and has(tokens, "corrected")
    notes.doubt("count or id", revised and has(tokens, "only") and has(tokens, "number"))
    listing = base.tool == "list_notifications"
    opening = base.tool == "get_notification" or (
        has(tokens, "ask", "notification") and not listing
    )
    counting |= not opening and has(tokens, "corrected", "instead")
    plain = opening or has(tokens, "describe", "id")
    for index, token in enumerate(tokens):
        if token.kind != "number":
            continue
        if counting or has(tokens[index + 1 : index + 3], "notification"):
            counts.append(token.value)
        else:
            notes.doubt("count or id", not plain)
            ids.append(token.value)
    notes.doubt("number", len(set(counts)) > 1 or (counts and ids))
    notes.doubt(
        "negation", has(denied(tokens), *NUMBERS, "ids", "how_many") and not (ids or counts)
    )
    if ids:
        return replace(draft, tool="get_notification", ids=tuple(dict.fromkeys(ids)))
    notes.left_out += ["The list has the newest notifications, of any kind and time."] * filtered
    single = values(tokens, "notification") == ["one"]
    single |= has(tokens, "last") and not has(tokens, "notification")
    if counts or has(tokens, "all") or (single and has(tokens, "last")):
        count = counts[0] if counts else 1 if single else MAX_NOTIFICATIONS
        return replace(draft, tool="list_notifications", count=count)
    if single and not any(token.text in ("any", "list", "new", "καμια") for token in tokens):
        return replace(draft, tool="get_notification")
    if has(tokens, "notification"):
        return replace(draft, tool="list_notifications")
    notes.doubt("no subject", not has(tokens, "same"))
    return base
