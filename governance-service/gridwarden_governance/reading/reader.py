"""Reads plainly worded requests with ISO dates."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from gridwarden_contracts.base import JsonObject
from gridwarden_contracts.catalogue import Catalogue
from gridwarden_contracts.reading import Candidates, Objection, Reading, Step
from gridwarden_contracts.tools import WHITELIST

_SERIES = {"load forecast": "load.forecast", "load": "load.actual", "solar": "generation.solar"}


class Reader:
    def __init__(
        self, catalogue: Catalogue, zone: ZoneInfo, vocabulary_file: Path | None = None
    ) -> None:
        self._zone = zone

    def read(self, message: str, now: datetime, earlier: Sequence[Reading]) -> Reading:
        try:
            tool, args = _call(message.lower())
            args = WHITELIST[tool].validate(args, self._zone).to_json()
        except (ValueError, LookupError):
            text = "I did not understand that."
            objection = Objection(type="clarification", code="not_understood", text=text)
            return Reading(certainty="unsure", objection=objection)
        asks = tuple(ask for ask in ("max", "min", "mean") if ask in message.split())
        step = Step(tool=tool, args=args, asks=asks)
        return Reading(certainty="sure", steps=(step,), candidates=Candidates(tools=(tool,)))


def _call(text: str) -> tuple[str, JsonObject]:
    if "notifications" in text:
        return "list_notifications", {"count": int([*re.findall(r"\d+", text), 10][0])}
    if "notification" in text:
        return "get_notification", {"id": int(re.findall(r"\d+", text)[0])}
    if "buses" in text:
        return "get_topology", {"element": "bus"}
    day = re.findall(r"\d{4}-\d\d-\d\d", text)[0]
    if "run" in text and "forecast" in text:
        return f"run_{'security' if 'security' in text else 'load'}_forecast", {"day": day}
    if clock := re.findall(r"\d\d:\d\d", text):
        args: JsonObject = {"datetime": f"{day} {clock[0]}"}
        if lines := re.findall(r"lines? ([\d, ]+)", text):
            args["out_of_service_lines"] = [int(n) for n in re.findall(r"\d+", lines[0])]
            return "simulate_with_line_outages", args
        return "screen_n1" if "n-1" in text else "simulate_snapshot", args
    series = [name for words, name in _SERIES.items() if words in text][0]  # noqa: RUF015
    end = date.fromisoformat(day) + timedelta(days=1)
    return "get_timeseries", {"series": series, "start": day, "end": end.isoformat()}
