"""Days named by way of another date, such as "Monday 3 March" and "the first week of July"."""

from dataclasses import replace

from gridwarden_governance.reading.phrases.days import date_token, is_day
from gridwarden_governance.reading.phrases.rules import Rules
from gridwarden_governance.reading.times import dates
from gridwarden_governance.reading.times.dates import Calendar, Dated, Days, Written
from gridwarden_governance.reading.words.tokens import Token

_weekdays, _qualified = Rules(), Rules()


def read_periods(tokens: list[Token]) -> list[Token]:
    return _qualified.rewrite(_weekdays.rewrite(tokens))


def _with_weekday(dated: Dated, number: int) -> Token:
    if isinstance(dated, Written):
        return date_token(replace(dated, weekday=number))
    return date_token(dates.on_weekday(dated, number))


@_weekdays.on("weekday comma? date")
def _weekday_and_date(day: Token, _: Token | None, dated: Token) -> Token:
    if dated.text == "last week":
        return date_token(dates.part_of(dated.value, day.value, 1))
    return _with_weekday(dated.value, day.value)


@_weekdays.on("weekday ordinal|number", unless="unit|daypart")
def _weekday_and_day(day: Token, ordinal: Token) -> Token | None:
    if ordinal.lead not in ("", "the") or not is_day(ordinal):
        return None
    return _with_weekday(Written(day=ordinal.value), day.value)


@_weekdays.on("date comma? weekday")
def _date_and_weekday(dated: Token, comma: Token | None, day: Token) -> Token:
    return _weekday_and_date(day, comma, dated)


@_weekdays.on("date comma? date")
def _weekday_spelled_out(day: Token, _: Token | None, dated: Token) -> Token | None:
    """ "Last Tuesday (2 December)"."""
    sort, _a, number = day.text.partition(" ")
    exact = isinstance(dated.value, Written) and dated.value.day
    return _with_weekday(dated.value, int(number)) if sort == "weekday" and exact else None


@_weekdays.on("weekday narration|unknown|ask")
def _no_weekday(word: Token, verb: Token) -> Token | None:
    return (
        Token("narration") if word.text in ("sun", "sat") and not (word.lead or verb.lead) else None
    )


@_weekdays.on("weekday")
def _weekday(day: Token) -> Token:
    return Token("date", dates.weekday(day.value, ""), f"weekday {day.value}")


@_qualified.on("date date")
def _in_relative_year(first: Token, second: Token) -> Token | None:
    written = first.value
    if first.text == "shifted" and second.lead in ("", "the"):
        # "The day before 12 March."
        return date_token(
            lambda calendar: written(calendar._replace(anchor=second.value(calendar)))
        )
    if first.text == "holiday" and isinstance(second.value, Written) and second.value.day:
        return second
    if not isinstance(written, Written):
        return _end_of_period(first, second)
    if written.year or not second.text.endswith(" year"):
        return None
    return date_token(
        lambda calendar: replace(written, year=second.value(calendar).first.year)(calendar)
    )


def _end_of_period(part: Token, whole: Token) -> Token | None:
    length = {"last week": 7, "last day": 1}.get(part.text)
    return date_token(dates.part_of(whole.value, -length, length)) if length else None


@_qualified.on("rolling date")
def _last_days_of(part: Token, whole: Token) -> Token | None:
    unit, count = part.value
    if unit != "day" or not -28 <= count < 0 or whole.lead != "of":
        return None
    return date_token(dates.part_of(whole.value, count, -count))


@_qualified.on("ordinal number? unit date")
def _first_part(nth: Token, count: Token | None, unit: Token, whole: Token) -> Token | None:
    if unit.value not in ("day", "week") or nth.value > (1 if count else 4):
        return None
    length = (count.value if count else 1) * (7 if unit.value == "week" else 1)
    return date_token(dates.part_of(whole.value, (nth.value - 1) * length, length))


@_qualified.on("number unit until? date", unless="clock")
def _days_from(count: Token, unit: Token, until: Token | None, edge: Token) -> Token | None:
    """ "The 3 days starting 10 March", "the 48 hours ending 16 March"."""
    hours = count.value * {"hour": 1, "day": 24, "week": 168}.get(unit.value, 0)
    if not hours or hours % 24 or not (until or edge.lead == "from"):
        return None
    return date_token(dates.part_of(edge.value, -hours // 24 if until else 0, hours // 24))


@_qualified.on("unit|containing until date")
def _week_ending(unit: Token, until: Token, edge: Token) -> Token | None:
    return _days_from(Token("number", 1), unit, until, edge) if unit.value == "week" else None


@_qualified.on("ordinal half date")
def _half_of(nth: Token, _: Token, whole: Token) -> Token | None:
    return date_token(dates.half_of(whole.value, nth.value)) if nth.value < 3 else None


@_qualified.on("unit|containing date")
def _week_of(unit: Token, dated: Token) -> Token | None:
    if unit.value not in ("week", "weekend") or dated.lead not in ("of", "from"):
        return None

    def resolve(calendar: Calendar) -> Days:
        days: Days = dated.value(calendar)
        if not days.single:
            return replace(days, doubtful=(days.last - days.first).days > 7)
        if dated.lead == "from":
            return dates.part_of(dated.value, 0, 7 if unit.value == "week" else 2)(calendar)
        return dates.period(unit.value, 0)(Calendar(days.first))

    return Token("date", resolve, "week of")


@_qualified.on("unit", unless="date|to|until")
def _of_the_day(unit: Token) -> Token | None:
    """ "The peak of the day", "the mean for the month"."""
    if unit.lead not in ("for", "of", "on", "during"):
        return None
    if unit.value == "day":
        return Token("that_day", "same" if unit.lead == "on" else "whole")
    return Token("containing", unit.value) if unit.value in ("week", "month", "year") else None
