"""What deterministic code found in an operator's words."""

from datetime import date
from typing import Literal

from pydantic import AwareDatetime, Field

from gridwarden_contracts.base import Frozen, JsonObject


class Step(Frozen):
    """One call that the request asks for."""

    tool: str
    # Complete, and in the form that the tool's argument model dumps to JSON.
    args: JsonObject
    # Arguments that the words leave open and a convention filled, such as today for "at 19:00".
    assumed: tuple[str, ...] = ()
    # The names of the facts that answer the question, such as "max". Empty asks for the usual ones.
    asks: tuple[str, ...] = ()


class Window(Frozen):
    start: AwareDatetime
    end: AwareDatetime


class Candidates(Frozen):
    """Every value that the words could mean, likeliest first. Empty means that none was found."""

    tools: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    windows: tuple[Window, ...] = ()
    instants: tuple[AwareDatetime, ...] = ()
    days: tuple[date, ...] = ()
    line_sets: tuple[tuple[int, ...], ...] = ()
    counts: tuple[int, ...] = ()
    ids: tuple[int, ...] = ()
    elements: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()


class Option(Frozen):
    label: str
    # Sent as the next chat message, it chooses this option.
    message: str


class Objection(Frozen):
    """What to tell the operator in place of an answer. Never repeats the operator's own text."""

    type: Literal["clarification", "refusal"]
    code: str
    text: str
    options: tuple[Option, ...] = ()


class Reading(Frozen):
    """
    sure      every word is accounted for: `steps` are the request, and no other call may run.
    unsure    a model may plan within `candidates`; `steps` are a best guess, if there is one.
    objected  no planner can help: the request is ambiguous, invalid or out of scope.
    """

    certainty: Literal["sure", "unsure", "objected"]
    steps: tuple[Step, ...] = ()
    candidates: Candidates = Candidates()
    # Present unless sure. For an unsure reading it is used when no model finds an answer.
    objection: Objection | None = None
    # Parts of a sure request that the product does not do, as sentences written by code.
    left_out: tuple[str, ...] = ()
    # The reader's own notes for the next turn, such as the question that is open.
    memory: JsonObject = Field(default_factory=dict)
