"""Groups the pieces of a message into its separate requests."""

from dataclasses import dataclass, field, replace

from gridwarden_governance.reading.notes import RESTATED, Notes
from gridwarden_governance.reading.objections import too_many_requests
from gridwarden_governance.reading.sentences.leftovers import is_aside, is_whole
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    LINES,
    NETWORK,
    NOTIFICATIONS,
    NUMBERS,
    STUDY,
    TIME,
)
from gridwarden_governance.reading.words.tokens import Token, has, values

MAX_REQUESTS = 12
ADDING = ("and", "then", "versus")


@dataclass
class Clause:
    joint: str
    tokens: list[Token] = field(default_factory=list)
    # One token of each kind and value, so that a long clause is no slower to compare with.
    distinct: dict[tuple[str, object], Token] = field(default_factory=dict)

    def take(self, tokens: list[Token]) -> None:
        self.tokens += tokens
        for token in tokens:
            told_apart = token.kind in ("series", "study", "variant", "simulate")
            self.distinct[token.kind, token.value if told_apart else None] = token


def family(tokens: list[Token]) -> str:
    """The kind of work that these words name, if any."""
    if has(tokens, "catalogue") and not has(tokens, "series", *NETWORK):
        return "catalogue"
    if has(tokens, "notification"):
        return "notifications"
    if has(tokens, "study", "metric") or (has(tokens, "outage") and not has(tokens, "series")):
        return "study"
    if has(tokens, "series"):
        return "study" if has(tokens, "outage") and has(tokens, *NETWORK) else "series"
    if has(tokens, *NETWORK):
        return "network"
    if has(tokens, *NOTIFICATIONS):
        return "notifications"
    return "study" if has(tokens, "grid") and "named" in values(tokens, "simulate") else ""


def group(pieces: list[Piece], notes: Notes) -> list[Clause]:
    whole = is_whole(pieces)
    joints = (piece.joint for piece in pieces if piece.meaningful or has(piece.tokens, *NUMBERS))
    clauses = [Clause(next(joints, ""))]
    for piece in _listed(pieces):
        if is_aside(piece, whole):
            clauses[-1].take([token for token in piece.tokens if token.kind == "denied"])
            continue
        tokens = piece.tokens
        if _starts_another(list(clauses[-1].distinct.values()), piece, notes):
            corrects = piece.joint == "correction" and not has(tokens, "also")
            clauses.append(
                Clause("correction" if corrects else piece.joint.replace("correction", "and"))
            )
            if len(clauses) > MAX_REQUESTS:
                raise too_many_requests()
        elif piece.joint in ADDING and clauses[-1].tokens:
            tokens = [Token("versus" if piece.joint == "versus" else "and"), *tokens]
        clauses[-1].take(tokens)
    notes.doubt("stray element", len(clauses) > 1 and any(_is_stray(c.tokens) for c in clauses))
    return clauses


def _is_stray(tokens: list[Token]) -> bool:
    """A lone "line" beside another request is likelier a figure of speech than a second one."""
    lone = any(token.text == "line" for token in tokens if token.kind == "element")
    asked = has(tokens, "describe", "count", "station") or any(t.text == "list" for t in tokens)
    return lone and not asked and family(tokens) == "network"


def _listed(pieces: list[Piece]) -> list[Piece]:
    """In "08:00, 14:00 and 20:00" the comma also adds."""
    listed = list(pieces)
    for index in reversed(range(1, len(pieces) - 1)):
        before, piece, following = listed[index - 1 : index + 2]
        kinds = {token.kind for token in piece.tokens}
        if (piece.joint, following.joint) == ("comma", "and") and kinds in ({"clock"}, {"date"}):
            alike = has(before.tokens, *kinds) and has(following.tokens[:1], *kinds)
            listed[index] = replace(piece, joint="and") if alike else piece
    return listed


def _starts_another(current: list[Token], piece: Piece, notes: Notes) -> bool:
    tokens = piece.tokens
    if piece.joint == "correction" and (piece.meaningful or has(tokens, *NUMBERS)):
        return bool(family(current)) or has(current, *TIME, "statistic", *NUMBERS)
    if _repeats_time(current, piece):
        notes.doubt(
            RESTATED,
            piece.joint in ("comma", "stop", "but")
            and not family(tokens)
            and not has(tokens, "same", "also"),
        )
        return True
    if piece.joint in ADDING and has(current, *TIME) and has(tokens, "shift"):
        return True
    ours, theirs = family(current), family(tokens)
    if ours == "series" and theirs in ("series", ""):
        return _another_series(current, piece)
    if not ours or not theirs:
        return False
    if {ours, theirs} <= {"study", "network"}:
        return _another_study(current, piece, ours, theirs)
    return ours != theirs or (
        piece.joint in ADDING and has(tokens, *NOTIFICATIONS) and has(current, "ids", "how_many")
    )


def _repeats_time(current: list[Token], piece: Piece) -> bool:
    tokens = piece.tokens
    if has(current, *CLOCKS) and has(tokens, *CLOCKS):
        return True
    # "Tomorrow, 16 October" is one day said twice.
    sorts = {bool(token.text) for token in (*current, *tokens) if token.kind == "date"}
    restates = len(sorts) == 2 and piece.joint not in ADDING
    restates &= not (family(current) and family(tokens))
    return has(current, *DAYS) and has(tokens, *DAYS) and not restates


def _another_series(current: list[Token], piece: Piece) -> bool:
    tokens = piece.tokens
    # "Compare gas and solar", "gas and solar side by side".
    trailing = has(tokens[1:], "comparison") and not has(tokens, "variant")
    paired = has(current, "comparison") or (trailing and not has(current, "statistic"))
    comparing = piece.joint == "versus" or (
        paired and piece.joint == "and" and not has(current, *DAYS)
    )
    if comparing and not has(tokens, "run"):
        return False
    variants = [bool(set(values(side, "variant")) - {"actual"}) for side in (current, tokens)]
    if sources := values(tokens, "series"):
        differs = not set(sources) <= set(values(current, "series"))
        return differs or (
            piece.joint in ADDING and (variants[0] != variants[1] or has(tokens, "run", "stored"))
        )
    if has(tokens, "run") and variants[0] and not has(current, "run"):
        return piece.joint in ADDING
    if has(tokens, "comparison"):
        return has(current, "run", "statistic") and piece.joint in ADDING
    return piece.joint in ADDING and has(tokens, "variant") and variants[0] != variants[1]


def _another_study(current: list[Token], piece: Piece, ours: str, theirs: str) -> bool:
    tokens, added = piece.tokens, piece.joint in ADDING
    if ours == "network" and has(current, *LINES) and not has(tokens, *LINES):
        # "They want line 17. What if it is out?"
        return not has(tokens, "outage", "simulate") and has(current, "ask", "describe")
    if (ours, theirs) == ("study", "network") and not has(tokens, "ask", "count", "describe"):
        # "The worst line and bus" asks for no list.
        return added and "summary" in values(tokens, "element")
    if has(current[-1:], "element") and [t.kind for t in tokens[:2]] == ["element", "metric"]:
        # "Transformer and line loadings" asks for the loading of both.
        return has(current, "count") or any(token.text == "list" for token in current)
    if ours != theirs:
        listing = current if ours == "network" else tokens
        listed = has(listing, "element", "pick", "station") or has(listing, "ask")
        return (
            listed
            and not has(listing, "statistic")
            and values(listing, "simulate") in ([], ["other"])
            and (
                ours == "network" and has(current, "ask", "count")
                if not added
                else not _bare_lines(listing)
            )
        )
    if ours == "network":
        return piece.joint == "then" or (has(current, "station", "pick") and has(tokens, "element"))
    studies = set(values(tokens, "study")) - {"contingency"}
    if has(current, "outage", *LINES):
        if has(current, *LINES) and has(tokens, *LINES):
            return (
                piece.joint in ("then", "versus")
                or has(tokens[:1], "each")
                or (has(current, *CLOCKS) and has(tokens, "simulate", "same"))
            )
        return added and bool(studies - {"flow"}) and has(current, *TIME)
    if has(tokens, "outage", *LINES):
        studied = has(current, "study") and "contingency" not in values(current, "study")
        return (
            added
            and studied
            and (has(current, *CLOCKS) or has(tokens, "simulate") or piece.joint != "and")
        )
    secure = [bool({"n1", "security"} & set(values(side, "study"))) for side in (current, tokens)]
    if added and all(secure):
        return has(current, "variant") != has(tokens, "variant") and has(current, *TIME)
    return (
        (added or has(tokens, "also"))
        and bool(studies)
        and has(current, *STUDY)
        and secure[0] != secure[1]
    )


def _bare_lines(tokens: list[Token]) -> bool:
    return has(tokens, *LINES) and not has(tokens, "ask")
