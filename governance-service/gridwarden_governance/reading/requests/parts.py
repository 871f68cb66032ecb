"""Reads the self-contained requests of a message one by one, so that none absorbs another."""

from itertools import pairwise
from typing import NamedTuple

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.objections import ObjectionError, too_many_requests
from gridwarden_governance.reading.requests.conversation import Memory
from gridwarden_governance.reading.requests.drafts import STUDY_TOOLS, Draft, Setting
from gridwarden_governance.reading.requests.follow_ups import drafts_of
from gridwarden_governance.reading.sentences.clauses import MAX_REQUESTS, Clause, family
from gridwarden_governance.reading.sentences.parsing import clauses_of
from gridwarden_governance.reading.sentences.pieces import is_question
from gridwarden_governance.reading.sentences.senses import settle
from gridwarden_governance.reading.words.kinds import DAYS, LINES, MEANING, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import Token, has, values

# Each cut costs a trial reading. A message with more topics than this is read whole.
_MOST_TOPICS = 2 * MAX_REQUESTS
_MOST_JOINTS = 2
_TOPICS = (*SUBJECT, "hint", "comparison", "holdings", "grid", "twin")
_BIDDING = ("ask", "run", "simulate", "count", "catalogue", "present")
_OPENING = ("comparison", "describe")
_QUESTION_VERBS = ("was", "were", "is", "are", "has", "have", "had", "any")
_LEANING = ("same", "that_day", "that_time", "shift", "only", "both", "restore", "each")
_RETRACTING = ("correction", "negation", "cancel", "instead")
_PRONOUNS = ("it", "its", "them", "their", "those", "these", "they", "ones", "one")

_OPEN_SOURCES = {"", "generation", "wind", "flow"}
_Span = tuple[int, int]


class _Part(NamedTuple):
    clauses: list[Clause]
    drafts: list[Draft]
    left_out: list[str]
    # It has its own time, or needs none.
    complete: bool


def read_parts(
    tokens: list[Token], settled: list[Token], topic: str, memory: Memory, setting: Setting
) -> list[Draft]:
    """The drafts of a message. A request that none of them answers is a doubt."""
    notes = setting.notes
    spans = _spans(settled)
    topics = _topics(tokens, spans)
    if not 1 < len(topics) <= _MOST_TOPICS:
        return drafts_of(clauses_of(settled, topic, notes), memory, setting)
    retracted = _last_retraction(settled)
    standing = [span for span in topics if span[0] > retracted or _spared(settled, span)]
    heads = _heads(tokens, standing, spans, setting)
    if retracted < 0 and (parts := _parts(tokens, heads, topics[0][0], setting)):
        notes.left_out += [note for part in parts for note in part.left_out]
        return drafts_of(_joined(parts), memory, setting)
    drafts = drafts_of(clauses_of(settled, topic, notes), memory, setting)
    notes.doubt("another request", not all(_answered(head, drafts) for head in heads.values()))
    return drafts


def _spans(settled: list[Token]) -> list[_Span]:
    """Where the stretches between stops, commas, "and" and "then" start and end."""
    joints = [
        index
        for index, token in enumerate(settled)
        if token.kind in ("stop", "comma", "dash")
        or (token.kind == "joint" and token.value in ("and", "then"))
    ]
    return [(one + 1, other) for one, other in pairwise([-1, *joints, len(settled)])]


def _topics(tokens: list[Token], spans: list[_Span]) -> list[_Span]:
    """The spans that name a subject, with the "on 3 March," or "min and" that leads into one."""
    topics = []
    for (earlier, joint), (start, end) in pairwise([(0, 0), *spans]):
        lead, words = tokens[earlier:joint], tokens[start:end]
        if not has(words, *_TOPICS):
            continue
        fronted = has(lead, *DAYS) and tokens[joint].kind == "comma" and not has(words, *DAYS)
        listed = has(lead[-1:], "statistic") and has(words[:1], "statistic")
        leads = (fronted or listed) and not has(lead, *_TOPICS)
        topics.append((earlier if leads else start, end))
    return topics


def _last_retraction(settled: list[Token]) -> int:
    """Where a request may be taken back, or -1. "No, 4 March" only changes one."""
    following = ""
    for index in reversed(range(len(settled))):
        kind = settled[index].kind
        if kind in _RETRACTING and (following not in TIME or kind != "correction"):
            return index
        if kind in MEANING and following not in SUBJECT:
            following = kind
    return -1


def _spared(settled: list[Token], span: _Span) -> bool:
    """What is denied after this topic is of another kind: "the alerts, and no N-1"."""
    words, later = settled[span[0] : span[1]], settled[span[1] :]
    if has(words, *_RETRACTING) or has(later, "correction", "cancel", "instead"):
        return False
    denial = next((i for i, token in enumerate(later) if token.kind == "negation"), len(later))
    refused = later[denial:]
    if not family(refused):
        return any(token.kind in MEANING for token in refused)
    return family(refused) != family(words)


def _heads(
    tokens: list[Token], topics: list[_Span], spans: list[_Span], setting: Setting
) -> dict[int, _Part]:
    """The request that each topic opens, by where it starts."""
    heads, taken = {}, 0
    for start, end in topics:
        words = tokens[start:end]
        if start < taken or not _bids(words):
            continue
        head = _alone(words, setting)
        if not (head and head.complete):
            # "Compare actual and forecast load, for 3 March" runs on past its joints.
            for further in [stop for _, stop in spans if stop > end][:_MOST_JOINTS]:
                longer = _alone(tokens[start:further], setting)
                if longer and longer.complete and len(longer.clauses) == 1:
                    rest = _alone(tokens[end:further], setting)
                    if has(words, "comparison") or not (head and rest and rest.complete):
                        head, taken = longer, further
                    break
        if head:
            heads[start] = head
    return heads


def _bids(tokens: list[Token]) -> bool:
    """The words ask for something, and do not tell of it or add to what came before."""
    words = [token for token in tokens if token.kind != "also"]
    if has(words, "aside") or not words:
        return False
    if has(words, *_BIDDING) or has(words[:1], *_OPENING) or words[0].text in _QUESTION_VERBS:
        return True
    if any(map(is_question, words)):
        return True
    bare = not has(words, "narration", "unknown", "comment", "occasion", "foreign", "if")
    overview = "summary" in values(words, "element")
    return bare and (overview or has(words, *DAYS, "now", "notification", "holdings"))


def _alone(tokens: list[Token], setting: Setting) -> _Part | None:
    """What the words ask for with nothing around them, if that is clear."""
    notes = Notes()
    settled = settle([token for token in tokens if token.kind != "also"], "")
    if _leans(settled) or (has(tokens[1:], "also") and has(tokens, *LINES)):
        return None
    try:
        clauses = clauses_of(settled, "", notes)
        left_out = list(notes.left_out)
        drafts = drafts_of(clauses, Memory(), setting._replace(notes=notes))
    except ObjectionError:
        return None
    if not drafts or not notes.clear:
        return None
    if drafts[0].family == "network" and has(settled, *LINES) and not _describes(settled):
        return None
    named = drafts[0].family != "notifications" or has(settled, "notification")
    return _Part(clauses, drafts, left_out, named and all(map(_is_complete, drafts)))


def _describes(tokens: list[Token]) -> bool:
    """ "Pull line 15 from the model" may lead up to a study."""
    talk = has(tokens, "unknown", "occasion", "narration", "grid", "twin")
    return has(tokens, "describe") or not talk


def _leans(tokens: list[Token]) -> bool:
    meaning = [token for token in tokens if token.kind in MEANING]
    moves_on = len(meaning) > 1 and (meaning[0].kind, meaning[0].value) == ("now", "bare")
    # "How hot was it" refers to nothing.
    refers = any(
        word.text in _PRONOUNS and (before.kind, word.text) != ("narration", "it")
        for before, word in pairwise(tokens)
    )
    conditional = has(tokens, "if") and not has(tokens, "outage")
    return moves_on or conditional or refers or has(tokens, *_LEANING)


def _is_complete(draft: Draft) -> bool:
    when = draft.when
    if draft.family in ("network", "notifications", "catalogue"):
        return draft.tool != "get_notification" or bool(draft.ids)
    if draft.assumes_now or not all(quantity.source for quantity in draft.quantities):
        return False
    if draft.tool == "simulate_with_line_outages" and not (draft.lines or draft.circuits):
        return False
    return bool(
        when.now or when.span or (when.days and (when.start or draft.tool not in STUDY_TOOLS))
    )


def _parts(
    tokens: list[Token], heads: dict[int, _Part], first: int, setting: Setting
) -> list[_Part]:
    """Empty unless the message falls into several complete requests."""
    parts, begun = [], 0
    for start, head in heads.items():
        if start == first or not head.complete:
            continue
        part = _alone(tokens[begun:start], setting)
        if part and part.complete and any(begun <= opened < start for opened in heads):
            parts.append(part)
            begun = start
    last = _alone(tokens[begun:], setting) if parts else None
    if not (last and last.complete):
        return []
    parts.append(last)
    # One summary answers "how many buses and how many lines".
    counts = all(p.drafts[0].elements and has(p.clauses[0].tokens, "count") for p in parts)
    return [] if counts and not has(tokens, "station") else parts


def _joined(parts: list[_Part]) -> list[Clause]:
    """The parts still share a time zone, and a year that only the first one gives."""
    clauses = [clause for part in parts for clause in part.clauses]
    if len(clauses) > MAX_REQUESTS:
        raise too_many_requests()
    for part in parts[1:]:
        part.clauses[0].joint = "and"
        part.clauses[0].tokens.append(Token("apart"))
    for clause, following in zip(clauses[-2::-1], clauses[:0:-1], strict=True):
        if not has(clause.tokens, "zone"):
            clause.tokens += [token for token in following.tokens if token.kind == "zone"]
    return clauses


def _answered(head: _Part, drafts: list[Draft]) -> bool:
    return all(any(_covers(d, asked, head.complete) for d in drafts) for asked in head.drafts)


def _covers(draft: Draft, asked: Draft, complete: bool) -> bool:
    if asked.family == "series":
        named = {quantity.source for quantity in asked.quantities} - _OPEN_SOURCES
        if not named:
            return draft.family == "series" or not (complete and asked.when.start is None)
        return any(quantity.source in named for quantity in draft.quantities)
    if complete and asked.family != "study":
        return draft.tool == asked.tool
    return draft.family == asked.family
