"""Decides which tool a request asks for."""

from itertools import pairwise

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.objections import refusal
from gridwarden_governance.reading.requests.drafts import (
    FORECAST_TOOLS,
    NOTIFICATION_TOOLS,
    SERIES_TOOLS,
    STUDY_TOOLS,
    Draft,
    Quantity,
)
from gridwarden_governance.reading.sentences.clauses import family
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.kinds import CLOCKS, DAYS, LINES, NUMBERS, TIME
from gridwarden_governance.reading.words.tokens import Token, has, values

OUTAGES = "simulate_with_line_outages"


def forecasts(tokens: list[Token]) -> bool:
    return bool(set(values(tokens, "variant")) - {"actual"})


def choose_tool(tokens: list[Token], base: Draft, notes: Notes) -> str:
    """Empty if neither the words nor the conversation name any work."""
    match family(tokens):
        case "catalogue":
            return "list_series"
        case "notifications":
            notes.doubt("mixed work", has(tokens, "series", "study", "metric", "comparison"))
            notes.doubt(
                "no subject",
                base.family != "notifications" and base.tool and not has(tokens, "notification"),
            )
            return "list_notifications"
        case "study":
            return _study(tokens, base, notes)
        case "series":
            return _series(tokens, base, notes)
        case "network":
            return _network(tokens, base, notes)
    return _forecast_to_run(tokens, base, notes) or _unnamed(tokens, base, notes)


def _study(tokens: list[Token], base: Draft, notes: Notes) -> str:
    studies = set(values(tokens, "study"))
    secure = studies & {"n1", "security", "contingency"}
    if has(tokens, "series") and not has(tokens, "outage"):
        # The series may be a second request, or a change to the case that no tool makes.
        notes.doubt(
            "mixed work", has(tokens, "foreign", "simulate", "statistic", *NUMBERS) or not studies
        )
        notes.hesitate(True)
    if has(tokens, *LINES) and (has(tokens, "outage") or secure):
        # N-1 on top of an outage is a study that no tool does.
        on_top = any(token.kind in LINES and token.lead == "with" for token in tokens)
        notes.doubt("outage and N-1", "n1" in studies and on_top)
        notes.doubt("which study", "intact" in studies and has(tokens, "and", "versus"))
        notes.doubt("mixed work", forecasts(tokens))
        _refuse_other_outages(tokens, base)
        return OUTAGES
    if secure - {"contingency"} or (secure and _screens(tokens, base)):
        notes.qualified |= has(tokens, "pick")
        return _security(tokens, base)
    if has(tokens, "outage") and not has(tokens, *NUMBERS, "pick") and _takes_each(tokens, base):
        return _security(tokens, base)
    if has(tokens, "outage") or secure:
        _refuse_other_outages(tokens, base)
        return OUTAGES
    notes.doubt("mixed work", forecasts(tokens))
    if has(tokens, *LINES) and not has(tokens, "metric"):
        notes.doubt("lines without an outage")
        return OUTAGES
    continues = not studies and not has(tokens, *DAYS) and base.tool in STUDY_TOOLS
    notes.doubt(
        "which study",
        base.tool == OUTAGES
        and studies == {"flow"}
        and not has(tokens, *DAYS, "denied")
        and has(tokens, *CLOCKS),
    )
    return base.tool if continues else "simulate_snapshot"


def _takes_each(tokens: list[Token], base: Draft) -> bool:
    """ "Every line outage", "which outage is the worst"."""
    each = has(tokens, "each") or (has(tokens, "all") and "noun" in values(tokens, "outage"))
    return not base.lines and (each or any(token.text == "worst" for token in tokens))


def _screens(tokens: list[Token], base: Draft) -> bool:
    """Whether "contingency" means every one, and not lines that are still to be named."""
    if "named" in values(tokens, "simulate") or has(tokens, "outage", "ids", *NUMBERS):
        return False
    return base.tool != OUTAGES or has(tokens, *DAYS)


def _security(tokens: list[Token], base: Draft) -> str:
    if forecasts(tokens):
        return "run_security_forecast"
    if has(tokens, *CLOCKS, "now", "that_time", "shift"):
        return "screen_n1"
    ahead = any(token.kind == "date" and token.text == "ahead" for token in tokens)
    whole_day = has(tokens, "grain") or "whole" in values(tokens, "that_day")
    assessed = (
        has(tokens, "run")
        and has(tokens, *DAYS)
        and "security" in values(tokens, "study")
        and base.tool not in STUDY_TOOLS
    )
    daily = ahead or whole_day or assessed or base.tool in FORECAST_TOOLS
    return "run_security_forecast" if daily else "screen_n1"


def _refuse_other_outages(tokens: list[Token], base: Draft) -> None:
    others = has(tokens, "pick", "series") or set(values(tokens, "element")) - {"line", "summary"}
    if others and (has(tokens, "pick") or not (has(tokens, *LINES, "metric") or base.lines)):
        raise refusal(
            "invalid_arguments",
            "I can simulate outages of lines only. N-1 screening also covers each transformer.",
        )


def _series(tokens: list[Token], base: Draft, notes: Notes) -> str:
    sources = values(tokens, "series")
    if "generator" in values(tokens, "element") and not has(
        tokens, *DAYS, "now", "hint", "statistic"
    ):
        notes.doubt("mixed work")
    if _starts_forecast(tokens, notes) or (sources == ["load.forecast"] and has(tokens, "run")):
        if set(sources) <= {"load.actual", "load.forecast"}:
            return "run_load_forecast"
        notes.doubt("no such forecast to run")
    # "Forecast load for tomorrow" may open with a verb or with an adjective.
    ahead = any(token.kind == "date" and token.text == "ahead" for token in tokens)
    either = tokens[0].text == "forecast" and ahead and not has(tokens, "statistic", "stored")
    notes.doubt("run or read", either and sources == ["load.actual"])
    verb_first = any(
        (a.kind, a.value, b.value) == ("run", "start", "load.actual") for a, b in pairwise(tokens)
    )
    notes.doubt(
        "run or read",
        verb_first
        and base.tool not in FORECAST_TOOLS
        and not has(tokens, "statistic", "same", "variant"),
    )
    reads = has(tokens, "stored", "ask", "statistic", "comparison", "versus") or "actual" in values(
        tokens, "variant"
    )
    if (
        base.tool in FORECAST_TOOLS
        and sources == ["load.actual"]
        and not reads
        and not has(denied(tokens), "run")
    ):
        if base.tool == "run_forecast" or has(tokens, "same", "corrected", "continues"):
            return "run_load_forecast"
        notes.doubt("run or read", not has(tokens, *DAYS))
    notes.doubt("mixed work", set(values(tokens, "simulate")) - {"other"})
    return "get_timeseries"


def _starts_forecast(tokens: list[Token], notes: Notes) -> bool:
    verbs = values(tokens, "run")
    if not verbs or not forecasts(tokens):
        return False
    if has(tokens, "statistic", "comparison", "versus") and "start" not in verbs:
        notes.doubt("run or read", "make" in verbs)
        return False
    reads = has(tokens, "stored", "comparison", "versus") or has(denied(tokens), "run")
    notes.doubt("run or read", reads)
    return True


def _network(tokens: list[Token], base: Draft, notes: Notes) -> str:
    timed = has(tokens, *DAYS, *CLOCKS)
    if not has(tokens, *CLOCKS, *LINES, "statistic", "hint", "simulate") and has(
        tokens, "ask", "count"
    ):
        # The model is the same on every day.
        timed &= "load" in values(tokens, "element")
    if has(tokens, *LINES):
        describes = has(tokens, "describe") or (has(tokens, "ask") and not has(tokens, "same"))
        if has(tokens, "simulate", "if") or (base.tool == OUTAGES and not describes):
            return OUTAGES
        if (base.tool in STUDY_TOOLS and not describes) or timed:
            notes.doubt("lines without an outage")
            return OUTAGES
    if values(tokens, "element") == ["load"] and has(tokens, *DAYS, "statistic"):
        return "get_timeseries"
    if timed or (has(tokens, "simulate") and base.tool in STUDY_TOOLS):
        notes.doubt("mixed work", not has(tokens, "simulate", "run", "statistic", "hint"))
        return "simulate_snapshot" if has(tokens, *CLOCKS, "simulate") else "get_topology"
    if base.tool in (*SERIES_TOOLS, *STUDY_TOOLS) and not has(
        tokens, "ask", "count", "element", "pick"
    ):
        return base.tool
    return "get_topology"


def _forecast_to_run(tokens: list[Token], base: Draft, notes: Notes) -> str:
    """For words that name no subject. Empty if they start no forecast."""
    if _starts_forecast(tokens, notes):
        if base.tool in FORECAST_TOOLS and has(tokens, "same", "corrected"):
            return base.tool
        about_load = [quantity.source for quantity in base.quantities[:1]] == ["load.actual"]
        return "run_load_forecast" if about_load else "run_forecast"
    read = base.tool == "get_timeseries" and base.quantities == (Quantity("load.actual", True),)
    if read and has(tokens, "run") and not has(tokens, "statistic", "variant", "comparison"):
        # After the stored forecast was read, "run it again" may mean either.
        notes.doubt(
            "run or read", has(tokens, "same", *DAYS) and "make" not in values(tokens, "run")
        )
        return "run_load_forecast"
    return ""


def _unnamed(tokens: list[Token], base: Draft, notes: Notes) -> str:
    if (
        values(tokens, "hint") == ["flow"]
        and not has(tokens, "country")
        and has(tokens, "clock")
        and base.family != "series"
    ):
        return "simulate_snapshot"
    if has(tokens, "variant", "hint", "comparison", "stored") or (
        has(tokens, "statistic") and base.family == "series"
    ):
        if base.tool in STUDY_TOOLS or base.tool == "run_security_forecast":
            notes.doubt("mixed work")
        if base.tool == "run_load_forecast" and not has(tokens, "stored", "comparison", "variant"):
            notes.doubt("run or read")
        return "get_timeseries"
    if has(tokens, "holdings") and not has(tokens, *TIME, "same", "statistic"):
        return "list_series"
    if base.tool in NOTIFICATION_TOOLS or (base.tool and not has(tokens, "simulate", "grid")):
        return base.tool
    return _vaguest(tokens, base, notes)


def _vaguest(tokens: list[Token], base: Draft, notes: Notes) -> str:
    if has(tokens, "simulate"):
        if has(tokens, *NUMBERS) or base.tool in STUDY_TOOLS:
            return base.tool if base.tool in STUDY_TOOLS else OUTAGES
        notes.doubt("which study", "what_if" in values(tokens, "simulate"))
        return "simulate_snapshot"
    if has(tokens, "statistic"):
        return "get_timeseries"
    if (
        has(tokens, "grid", "twin", "present")
        and has(tokens, "describe")
        and not has(tokens, *TIME)
    ):
        return "get_topology"
    if has(tokens, *CLOCKS, "present", "shift") or (has(tokens, "now") and has(tokens, "grid")):
        notes.doubt("no subject", not has(tokens, "grid", "twin") and not has(tokens, "present"))
        return "simulate_snapshot"
    return base.tool
