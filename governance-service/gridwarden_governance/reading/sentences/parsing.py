"""The stages that turn phrases into clauses, in order."""

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences import corrections, intent, leftovers
from gridwarden_governance.reading.sentences.background import foreground, weigh
from gridwarden_governance.reading.sentences.clauses import Clause, group
from gridwarden_governance.reading.sentences.negation import deny
from gridwarden_governance.reading.sentences.pieces import cut
from gridwarden_governance.reading.sentences.scope import in_scope
from gridwarden_governance.reading.sentences.sharing import share
from gridwarden_governance.reading.words.tokens import Token


def clauses_of(settled: list[Token], topic: str, notes: Notes) -> list[Clause]:
    said = [corrections.bare_correction(deny(piece, notes)) for piece in cut(settled)]
    pieces = foreground(in_scope(weigh(said), topic == "study", notes), notes)
    leftovers.note_other_requests(said, notes)
    corrections.judge(said, pieces, notes)
    intent.judge(pieces, notes)
    leftovers.judge(pieces, notes)
    return share(group(pieces, notes), notes)
