"""Turns the ways of writing a time of day into `clock` tokens, and joins the ends of ranges."""

from dataclasses import replace

from gridwarden_governance.reading.phrases.rules import Rules
from gridwarden_governance.reading.times import dates
from gridwarden_governance.reading.times.clock import Clock
from gridwarden_governance.reading.times.dates import Written
from gridwarden_governance.reading.words.tokens import Token, has

_clocks, _loose, _ranges = Rules(), Rules(), Rules()
_TO = "to|until|dash"


def read_clocks(tokens: list[Token]) -> list[Token]:
    """Runs before dates are read, so that "March 7 pm" has no 7 March in it."""
    return _clocks.rewrite([_mark_year(token) for token in tokens])


def read_ranges(tokens: list[Token]) -> list[Token]:
    dated = any(_names_a_day(token) for token in tokens)
    timed = has(tokens, "clock")
    settled = [_settle(token, dated, timed) for token in tokens]
    return _ranges.rewrite(_share_dates(_loose.rewrite(_join_between(settled))))


def _clock(clock: Clock, text: str = "") -> Token:
    return Token("clock", clock, text)


def _mark_year(token: Token) -> Token:
    is_year = token.kind == "number" and len(token.text) == 4 and 1960 <= token.value <= 2099
    return token._replace(kind="year") if is_year and token.lead != "at" else token


def _face(token: Token) -> Clock | None:
    if token.kind in ("time", "dotted"):
        return Clock(*token.value[:3]) if len(token.text.partition(".")[2]) != 1 else None
    if token.text.isdigit() and len(token.text) > 2:
        return Clock(*divmod(token.value, 100)) if len(token.text) <= 4 else None
    return Clock(token.value, either_half=1 <= token.value <= 11 and token.text[:1] != "0")


def _names_a_day(token: Token) -> bool:
    return token.kind == "date" and not (isinstance(token.value, Written) and not token.value.day)


def _settle(token: Token, dated: bool, timed: bool) -> Token:
    """Decides what "19.03", "2030" and "the 5th" are, now that the rest is known."""
    face = _face(token) if token.kind == "dotted" else None
    if face and (dated or not 1 <= face.minute <= 12 or (token.lead == "at" and not timed)):
        return _clock(face)._replace(lead=token.lead)
    if token.kind == "dotted" and not dated:
        return token._replace(kind="date", value=Written(None, token.value[1], token.value[0]))
    if token.kind == "ordinal" and token.text[0].isdigit():
        return token._replace(kind="date", value=Written(day=token.value))
    if token.kind == "year" and not (dated and token.value % 100 in (0, 15, 30, 45)):
        return token._replace(kind="date", value=Written(token.value))
    four_digits = token.kind in ("year", "number") and len(token.text) == 4 and token.text.isdigit()
    if four_digits and (token.lead == "at" or (token.value % 5 == 0 and token.value <= 2500)):
        return token._replace(kind="clock", value=_face(token))
    return token


def _join_between(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    open_for = 0
    for token in tokens:
        if token.lead == "between" and token.kind in ("date", "clock", "number", "may"):
            open_for = 5
        elif open_for > 0 and token.value == "and":
            token, open_for = Token("to"), 0
        elif token.lead == "hyphen" and token.kind == "date":
            joined.append(Token("dash"))
        open_for -= 1
        joined.append(token)
    return joined


def _share_dates(tokens: list[Token]) -> list[Token]:
    """In "3, 4 and 5 March 2025" the last date completes those before it."""
    shared = list(tokens)
    later = Written()
    listed_at = -1
    for index in reversed(range(len(tokens))):
        token = tokens[index]
        if token.kind == "number" and later.day and 0 < token.value < later.day:
            joint = tokens[index + 1]
            in_list = joint.kind == "comma" and listed_at == index + 2
            if in_list or (joint.value in ("and", "versus") and shared[index + 2].value is later):
                token, listed_at = (
                    token._replace(kind="date", value=Written(day=token.value)),
                    index,
                )
        if token.kind in ("date", "may") and isinstance(written := token.value, Written):
            ranged = index + 1 < len(tokens) and tokens[index + 1].kind in _TO.split("|")
            if later.month and not written.year and not ranged:
                written = replace(written, year=later.year, month=written.month or later.month)
            shared[index], later = token._replace(value=written), written
    return shared


@_clocks.on("number|time|dotted oclock? meridiem")
def _twelve_hour(token: Token, _: Token | None, half: Token) -> Token | None:
    face = _face(token)
    if face and face.hour > 12 and half.value == "am":
        return _clock(replace(face, minute=99))
    return _clock(face.during(half.value), half.value) if face else None


@_clocks.on("half|unit|number past|to number meridiem?")
def _spoken(part: Token, way: Token, hour: Token, half: Token | None) -> Token | None:
    minutes = 30 if part.kind == "half" else 15 if part.value == "quarter" else 0
    if part.kind == "number" and way.kind == "past" and part.value < 30:
        minutes = part.value
    if not minutes or not (face := _face(hour)):
        return None
    face = face.during(half.value) if half else face
    if way.kind == "to":
        return _clock(replace(face, hour=face.hour - 1, minute=60 - minutes))
    return _clock(replace(face, minute=minutes))


@_clocks.on("number|time hour")
def _twelve_noon_or_midnight(twelve: Token, hour: Token) -> Token | None:
    return _named_hour(hour) if _face(twelve) == Clock(12) and not hour.lead else None


@_clocks.on("hour")
def _named_hour(hour: Token) -> Token:
    return _clock(Clock(hour.value), hour.text)


@_clocks.on("number|dotted oclock")
def _on_the_hour(token: Token, _: Token) -> Token | None:
    return _clock(face) if (face := _face(token)) else None


@_clocks.on("time|year|dotted unit")
def _with_hours(token: Token, unit: Token) -> Token | None:
    face = _face(token)
    if unit.value != "hour" or unit.lead or not face or (token.kind == "year" and face.minute % 15):
        return None
    return _clock(face) if unit.text in ("h", "hr", "hrs", "hours") else None


@_clocks.on("time")
def _written(token: Token) -> Token:
    return _clock(Clock(*token.value[:3]), token.text)


@_clocks.on("offset")
def _offset(token: Token) -> Token:
    hours, minutes = token.value if len(token.value) == 2 else divmod(token.value[0], 100)
    return Token("zone", (-1 if "-" in token.text else 1) * (60 * hours + minutes))


@_clocks.on("zone joint|dash number|time")
def _utc_plus(zone: Token, sign: Token, hours: Token) -> Token | None:
    face = _face(hours)
    if zone.value != "UTC" or sign.text not in ("+", "-") or not face or face.hour > 5:
        return None
    return Token("zone", int(f"{sign.text}1") * (60 * face.hour + face.minute))


@_loose.on(f"number {_TO} date")
def _day_to_date(day: Token, _: Token, end: Token) -> Token | None:
    if isinstance(end.value, Written) and end.value.day and len(day.text) <= 2:
        return Token("date", dates.between(Written(day=day.value), end.value))
    return None


@_loose.on(f"number {_TO} clock")
def _hour_to_clock(hour: Token, _: Token, end: Token) -> Token | None:
    if not (start := _face(hour)):
        return None
    if start.either_half and end.text == "pm" and start.hour + 12 < end.value.hour:
        start = start.during("pm")
    return Token("hours", (replace(start, either_half=False), end.value, None))


@_loose.on(f"number {_TO} number daypart")
def _hours_of_part(first: Token, _: Token, last: Token, part: Token) -> Token | None:
    start, end = _face(first), _face(last)
    if not (start and end):
        return None
    return _hour_to_clock(first, _, _clock(end.during(part.value), "pm"))


@_loose.on(f"number {_TO} number unit?")
def _hour_to_hour(first: Token, _: Token, last: Token, unit: Token | None) -> Token | None:
    start, end = _face(first), _face(last)
    marked = unit.value == "hour" if unit else first.lead in ("from", "between")
    if not (marked and start and end and (end.hour > 12 or unit or not start.either_half)):
        return None
    return Token("hours", (Clock(start.hour, start.minute), Clock(end.hour, end.minute), None))


@_loose.on("number unit")
def _hour_with_unit(hour: Token, unit: Token) -> Token | None:
    face = _face(hour)
    marked = unit.text == "h" or hour.lead == "at" or len(hour.text) == 4
    if unit.value != "hour" or not face or not marked:
        return None
    if hour.text == "24" and hour.lead != "at":
        return Token("that_day", "whole")
    return _clock(replace(face, either_half=False) if unit.text == "h" else face)


@_loose.on("clock unit")
def _clock_with_unit(clock: Token, unit: Token) -> Token | None:
    return clock if unit.value == "hour" else None


@_loose.on("unit number")
def _greek_hour(unit: Token, hour: Token) -> Token | None:
    # English "hour 19" is not read: markets count it from 18:00 and people from 19:00.
    face = _face(hour) if unit.text in ("ωρα", "ora", "wra") else None
    return _clock(face) if face else None


@_loose.on("number daypart", unless="occasion")
def _hour_of_part(hour: Token, part: Token) -> Token | None:
    return _clock(face.during(part.value)) if (face := _face(hour)) else None


@_loose.on("number", unless="unit")
def _bare_hour(hour: Token) -> Token | None:
    face = _face(hour) if hour.lead == "at" else None
    return _clock(face, "bare") if face else None


@_loose.on(f"date {_TO} number")
def _date_to_day(start: Token, _: Token, day: Token) -> Token | None:
    written = start.value
    if not isinstance(written, Written) or written.year or not written.day or day.value > 31:
        return None
    return Token("date", dates.between(written, Written(day=day.value)))


@_ranges.on(f"date comma? clock zone? {_TO} date comma? clock")
def _stamp_to_stamp(
    first: Token, _a: None, start: Token, zone: Token | None, _b: Token, *rest: Token
) -> Token:
    last, _, end = rest
    days = dates.between(first.value, last.value)
    return Token("stretch", (days, start.value, end.value, zone and zone.value))


@_ranges.on(f"clock zone? date {_TO} clock zone? date")
def _clock_first(start: Token, zone: Token | None, first: Token, to: Token, *rest: Token) -> Token:
    end, end_zone, last = rest
    return _stamp_to_stamp(first, None, start, zone or end_zone, to, last, to, end)


@_ranges.on(f"clock zone? date {_TO} clock next? daypart?")
def _date_within(start: Token, zone: Token | None, day: Token, *rest: Token) -> Token:
    _, end, following, part = rest
    last = dates.between(day.value, dates.part_of(day.value, 1, 1)) if following else day.value
    closing = end.value.during(part.value) if part else end.value
    return Token("stretch", (last, start.value, closing, zone and zone.value))


@_ranges.on(f"clock zone? {_TO} clock")
@_ranges.on(f"clock zone? {_TO} clock next daypart")
def _clock_to_clock(start: Token, zone: Token | None, _: Token, end: Token, *_a: Token) -> Token:
    opening = replace(start.value, either_half=False)
    return Token("hours", (opening, end.value, zone and zone.value))


@_ranges.on(f"date|may {_TO} date|may|now")
def _date_to_date(start: Token, _: Token, end: Token) -> Token:
    if end.kind == "now":
        return Token("date", dates.between(start.value, dates.from_today(0)), "until now")
    return Token("date", dates.between(start.value, end.value), "range")


@_ranges.on("date comma? date")
def _day_of_month(month: Token, _: Token | None, day: Token) -> Token | None:
    """ "August 2025, the 5th"."""
    whole, part = month.value, day.value
    if not (isinstance(whole, Written) and whole.month and isinstance(part, Written)):
        return None
    fits = not whole.day and part == Written(day=part.day)
    return Token("date", replace(whole, day=part.day)) if fits else None


@_ranges.on("date sign date")
def _interval(start: Token, sign: Token, end: Token) -> Token | None:
    return _date_to_date(start, sign, end) if sign.text == "/" else None


@_ranges.on("clock onwards")
def _onwards(start: Token, _: Token) -> Token:
    return Token("hours", (start.value, Clock(24), None))


@_ranges.on("after clock")
def _after(word: Token, start: Token) -> Token | None:
    return _onwards(start, word) if word.text == "after" and not start.lead else None


@_ranges.on("number unit unit")
def _changeover_day(hours: Token, unit: Token, day: Token) -> Token | None:
    """ "The 25-hour day" is one on which the clocks change."""
    named = hours.value in (23, 25) and (unit.value, day.value) == ("hour", "day")
    return Token("filler") if named else None


@_ranges.on("number unit|statistic")
def _duration(count: Token, unit: Token) -> Token | None:
    name = "minute" if unit.text == "min" else unit.value
    if unit.lead not in ("", "hyphen") or (unit.kind == "statistic" and name != "minute"):
        return None
    if (name, count.value) == ("hour", 24):
        return Token("that_day", "whole")
    return Token("duration", (name, count.value))


@_ranges.on("date joint date")
def _days_together(first: Token, joint: Token, last: Token) -> Token | None:
    """ "Over 25 and 26 December" is one period, and "on 25 and 26 December" is two."""
    one, other = first.value, last.value
    if first.lead not in ("during", "in") or joint.value != "and" or not isinstance(one, Written):
        return None
    adjacent = one.day and other == replace(one, day=one.day + 1)
    return Token("date", dates.between(one, other), "range") if adjacent else None
