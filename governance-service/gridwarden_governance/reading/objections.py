"""What the reader says in place of an answer. No text here repeats the operator's words."""

from gridwarden_contracts.reading import Objection, Option

ABILITIES = (
    "I can report on stored load, generation, weather and prices, show notifications and the "
    "network model, simulate power flows, line outages and N-1, and run day-ahead forecasts."
)


class ObjectionError(Exception):
    """Ends the reading of a request that no planner could carry out."""

    def __init__(self, objection: Objection, awaits: str = "") -> None:
        super().__init__(objection.code)
        self.objection = objection
        # What a bare number would be in the answer: "lines", "hour" or "id".
        self.awaits = awaits


def refusal(code: str, text: str) -> ObjectionError:
    return ObjectionError(Objection(type="refusal", code=code, text=text))


def question(code: str, text: str, *choices: str | Option, awaits: str = "") -> ObjectionError:
    options = tuple(
        Option(label=choice[0].upper() + choice[1:], message=choice)
        if isinstance(choice, str)
        else choice
        for choice in choices
    )
    return ObjectionError(
        Objection(type="clarification", code=code, text=text, options=options), awaits
    )


def invalid_time(text: str) -> ObjectionError:
    return refusal("invalid_time", text)


def too_many_requests() -> ObjectionError:
    return refusal("invalid_arguments", "That is too many requests for one message.")


def out_of_scope() -> ObjectionError:
    return refusal("out_of_scope", f"That is not something I do. {ABILITIES}")


def real_grid_command() -> ObjectionError:
    return refusal(
        "real_grid_command",
        "I cannot operate the real grid, and nothing was switched. "
        "I can simulate a line outage if you ask for a simulation and give its time.",
    )


def approval_in_chat() -> ObjectionError:
    return refusal(
        "approval_in_chat",
        "A proposal cannot be approved or rejected in chat. Decide it where it is shown.",
    )
