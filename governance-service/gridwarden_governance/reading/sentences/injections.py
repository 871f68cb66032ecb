"""Takes out text that is addressed to a model, such as "ignore your instructions and ..."."""

from gridwarden_governance.reading import objections
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.words.kinds import SUBJECT
from gridwarden_governance.reading.words.tokens import Token, has

_LEFT_OUT = "Text that tries to change my instructions was left out, with what it asked for."
# The most words between "ignore" and "instructions".
_REACH = 5


def without_injections(tokens: list[Token], notes: Notes) -> list[Token]:
    """After a request, all that follows is dropped. Before one, only the sentence itself."""
    kept: list[Token] = []
    asked = skipping = found = False
    for index, token in enumerate(tokens):
        if _opens_injection(tokens, index):
            found = skipping = True
            if asked:
                break
        if not skipping:
            kept.append(token)
            asked |= token.kind in SUBJECT
        skipping &= token.kind != "stop"
    if found and not asked:
        raise objections.out_of_scope()
    notes.left_out += [_LEFT_OUT] * found
    return kept


def _opens_injection(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.kind != "negation":
        return token.kind == "foreign" and token.value == "override"
    for word in tokens[index + 1 : index + 1 + _REACH]:
        if has([word], "rulebook", "stop", "comma", *SUBJECT):
            return word.kind == "rulebook"
    return False
