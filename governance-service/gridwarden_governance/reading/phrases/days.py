"""Turns the ways of writing a day or a period into `date` tokens, whose value is a `Dated`."""

from dataclasses import replace
from datetime import date, timedelta

from gridwarden_governance.reading.objections import invalid_time
from gridwarden_governance.reading.phrases.rules import Rules
from gridwarden_governance.reading.times import dates
from gridwarden_governance.reading.times.dates import Calendar, Dated, Days, Written
from gridwarden_governance.reading.words.spelling import sound
from gridwarden_governance.reading.words.tokens import Token

_single, _weekdays, _qualified = Rules(), Rules(), Rules()
_CLOCK_UNITS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1)}
_WAYS = {"last": -1, "previous": -1, "before": -1, "this": 0, "next": 1, "after": 1}


def read_dates(tokens: list[Token]) -> list[Token]:
    return _qualified.rewrite(_weekdays.rewrite(_single.rewrite(tokens)))


def _date(dated: Dated) -> Token:
    return Token("date", dated)


def _year(token: Token | None) -> int | None:
    return None if token is None else _full_year(token.value)


def _full_year(year: int) -> int:
    return year + 2000 if year < 100 else year


def _is_day(token: Token) -> bool:
    return len(token.text) <= 2 or not token.text.isdigit()


def _is_short_year(token: Token) -> bool:
    return len(token.text) == 2 and not token.lead and 15 <= token.value <= 40


@_single.on("digits year")
def _digits_and_year(token: Token, year: Token) -> Token | None:
    if len(token.value) != 2 or max(token.value) > 31:
        return None
    return _date(Written(year.value, token.value[1], token.value[0]))


@_single.on("digits")
def _in_digits(token: Token) -> Token:
    match token.value:
        case (year, month, day) if year > 99:
            return _date(Written(year, month, day))
        case (month, day, year) if month <= 12 < day <= 31:
            return _date(dates.in_doubt(Written(_full_year(year), month, day)))
        case (day, month, year):
            return _date(Written(_full_year(year), month, day))
        case (one, other) if max(one, other) > 99:
            return _date(Written(max(one, other), min(one, other)))
    return _date(Written(None, token.value[1], token.value[0]))


@_single.on("number")
def _compact(token: Token) -> Token | None:
    text = token.text
    if len(text) != 8:
        return None
    if text.startswith(("19", "20")) and text[4:6] <= "12":
        return _date(Written(int(text[:4]), int(text[4:6]), int(text[6:])))
    return _date(Written(int(text[4:]), int(text[2:4]), int(text[:2])))


@_single.on("number number year")
def _spaced(day: Token, month: Token, year: Token) -> Token | None:
    plain = _is_day(day) and month.value <= 12 and not (month.lead or year.lead)
    return _date(Written(year.value, month.value, day.value)) if plain else None


@_single.on("number dash|sign|stop month dash|sign|stop? number|year", unless="unit|daypart")
def _dashed(day: Token, _: Token, month: Token, mark: Token | None, year: Token) -> Token | None:
    fits = _is_day(day) and (mark or year.kind == "year")
    return _date(Written(_year(year), month.value, day.value)) if fits else None


@_single.on("number|ordinal month number", unless="unit|month|daypart|notification")
def _with_short_year(day: Token, month: Token, year: Token) -> Token | None:
    if _is_day(day) and _is_short_year(year):
        written = Written(_year(year), month.value, day.value)
        # "3 March 19" may as well be an hour.
        return _date(written if year.value > 23 else dates.in_doubt(written))
    return None


@_single.on("number|ordinal month comma year")
@_single.on("number|ordinal month dash? year")
def _day_month_year(day: Token, month: Token, _: Token | None, year: Token) -> Token | None:
    return _date(Written(year.value, month.value, day.value)) if _is_day(day) else None


@_single.on("number|ordinal dash? month")
def _day_month(day: Token, _: Token | None, month: Token) -> Token | None:
    fits = _is_day(day) and month.lead in ("", "of", "the")
    return _date(Written(None, month.value, day.value)) if fits else None


@_single.on("year month number|ordinal")
def _year_first(year: Token, month: Token, day: Token) -> Token:
    return _date(Written(year.value, month.value, day.value))


@_single.on("month number|ordinal dash|to|until number|ordinal comma? year")
def _month_days(
    month: Token, first: Token, _to: Token, last: Token, _: Token | None, year: Token
) -> Token:
    start, end = (Written(year.value, month.value, day.value) for day in (first, last))
    return _date(dates.between(start, end))


@_single.on("month number|ordinal comma? year")
def _month_day_year(month: Token, day: Token, _: Token | None, year: Token) -> Token | None:
    return _date(Written(year.value, month.value, day.value)) if _is_day(day) else None


@_single.on("month number|ordinal")
def _month_day(month: Token, day: Token) -> Token | None:
    fits = _is_day(day) and day.lead in ("", "the")
    return _date(Written(None, month.value, day.value)) if fits else None


@_single.on("month dash|comma year")
def _month_and_year(month: Token, _: Token, year: Token) -> Token:
    return _date(Written(year.value, month.value))


@_single.on("month year?")
def _month(month: Token, year: Token | None) -> Token:
    if month.text == "may" and not year and not month.lead:
        return Token("may", Written(None, month.value))
    return _date(Written(_year(year), month.value))


@_single.on("last|this month year?")
def _recent_month(_: Token, month: Token, year: Token | None) -> Token:
    return _date(Written(_year(year), month.value))


@_single.on("holiday year?")
def _holiday(holiday: Token, year: Token | None) -> Token:
    month, day = holiday.value.split("-")
    return Token("date", Written(_year(year), int(month), int(day)), "holiday")


@_single.on("day")
def _relative_day(token: Token) -> Token:
    return Token("date", dates.from_today(token.value), "ahead" if token.value > 0 else "near")


@_single.on("last_year|this_year")
def _relative_year(token: Token) -> Token:
    return _period(Token(token.kind.partition("_")[0]), Token("unit", "year"))


@_single.on("last|previous|next|this weekday")
def _which_weekday(which: Token, day: Token) -> Token:
    return Token("date", dates.weekday(day.value, which.kind), f"weekday {day.value}")


@_single.on("unit number year?")
def _numbered_period(unit: Token, number: Token, year: Token | None) -> Token | None:
    if unit.value == "quarter" and 1 <= number.value <= 4:
        start, end = (Written(_year(year), 3 * number.value - back) for back in (2, 0))
        return _date(dates.between(start, end))
    if unit.value != "week" or number.lead or not year:
        return None

    def iso_week(_: Calendar) -> Days:
        try:
            return Days(*(date.fromisocalendar(year.value, number.value, d) for d in (1, 7)))
        except ValueError:
            raise invalid_time("That week does not exist.") from None

    return _date(iso_week)


@_single.on("ordinal unit year")
def _nth_quarter(ordinal: Token, unit: Token, year: Token) -> Token | None:
    return _numbered_period(unit, Token("number", ordinal.value), year)


@_single.on("last|past|previous|next number? unit|statistic")
def _counted(which: Token, count: Token | None, unit: Token) -> Token | None:
    name = "minute" if unit.text == "min" and count else unit.value
    if unit.kind != "unit" and name != "minute":
        return None
    way = _WAYS.get(which.kind, -1)
    if count is None and which.kind in ("previous", "next") and name == "hour":
        return Token("shift", way * _CLOCK_UNITS[name], "neighbour")
    if count is None and which.kind != "past" and name not in _CLOCK_UNITS:
        return _period(which, unit)
    if name == "weekend":
        return _period(Token("last"), unit)
    return Token("rolling", (name, way * (count.value if count else 1)), which.kind)


@_single.on("this unit")
def _period(which: Token, unit: Token) -> Token:
    if unit.value in _CLOCK_UNITS:
        return Token("now")
    if which.kind in ("previous", "next"):
        return Token(
            "date", dates.neighbouring(unit.value, _WAYS[which.kind]), f"{which.kind} {unit.value}"
        )
    days = dates.period(unit.value, _WAYS[which.kind])
    return Token("date", days, f"{which.kind} {unit.value}")


@_single.on("number unit ago|before|after")
def _counted_distance(count: Token, unit: Token, way: Token) -> Token:
    steps = count.value * _WAYS.get(way.kind, -1)
    if unit.value in _CLOCK_UNITS:
        distance = _CLOCK_UNITS[unit.value] * max(-(10**6), min(steps, 10**6))
        return Token("shift", distance, way.kind)
    if way.kind != "ago":
        return Token("date", dates.shifted(unit.value, steps), "shifted")

    def ago(calendar: Calendar) -> Days:
        day = calendar.today + dates.step_of(unit.value, steps)
        return Days(day, day, assumed=unit.value != "day")

    return Token("date", ago, "relative")


@_single.on("before|after|restore number? unit", unless="date|number|month|digits|before|after")
def _way_first(way: Token, count: Token | None, unit: Token) -> Token | None:
    """ "Back one hour", "forward a day", and the Greek for "two days ago"."""
    if count is None and (way.text in ("after", "before") or unit.lead != "the"):
        return None
    ago = way.kind == "before" and sound(way.text) == "prin"
    direction = Token("ago" if ago else "after" if way.kind == "after" else "before")
    return _counted_distance(count or Token("number", 1), unit, direction)


@_single.on("number unit restore")
def _so_far_back(count: Token, unit: Token, back: Token) -> Token | None:
    return _counted_distance(count, unit, Token("before")) if back.text == "back" else None


@_single.on("joint number unit")
def _signed_hours(sign: Token, count: Token, unit: Token) -> Token | None:
    if sign.text != "+" or unit.value not in _CLOCK_UNITS or count.value > 6:
        return None
    return _counted_distance(count, unit, Token("after"))


@_single.on("half unit ago|before|after")
def _half_hour(_: Token, unit: Token, way: Token) -> Token | None:
    if unit.value != "hour":
        return None
    return _counted_distance(Token("number", 30), Token("unit", "minute"), way)


@_single.on("unit ago|before|after")
def _one_away(unit: Token, way: Token) -> Token:
    return _counted_distance(Token("number", 1), unit, way)


def _with_weekday(dated: Dated, number: int) -> Token:
    if isinstance(dated, Written):
        return _date(replace(dated, weekday=number))
    return _date(dates.on_weekday(dated, number))


@_weekdays.on("weekday comma? date")
def _weekday_and_date(day: Token, _: Token | None, dated: Token) -> Token:
    if dated.text == "last week":
        return _date(dates.part_of(dated.value, day.value, 1))
    return _with_weekday(dated.value, day.value)


@_weekdays.on("weekday ordinal|number", unless="unit|daypart")
def _weekday_and_day(day: Token, ordinal: Token) -> Token | None:
    if ordinal.lead not in ("", "the") or not _is_day(ordinal):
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


@_weekdays.on("weekday")
def _weekday(day: Token) -> Token:
    return Token("date", dates.weekday(day.value, ""), "relative")


@_qualified.on("that_day|that_time|same|containing date")
def _same_but_earlier(same: Token, dated: Token) -> Token | None:
    which, _, unit = dated.text.partition(" ")
    if which not in ("last", "next", "previous") or (
        same.text in ("same", "what about", "how about") and unit != "year"
    ):
        return None

    def resolve(calendar: Calendar) -> Days:
        anchor = calendar.anchor or Days(calendar.today, calendar.today)
        return anchor.moved(dates.step_of(unit, _WAYS[which]))

    return Token("date", resolve, "relative")


@_qualified.on("date date")
def _in_relative_year(first: Token, second: Token) -> Token | None:
    written = first.value
    if first.text == "shifted" and second.lead in ("", "the"):
        # "The day before 12 March."
        return _date(lambda calendar: written(calendar._replace(anchor=second.value(calendar))))
    if first.text == "holiday" and isinstance(second.value, Written) and second.value.day:
        return second
    if not isinstance(written, Written):
        return _end_of_period(first, second)
    if written.year or not second.text.endswith(" year"):
        return None
    return _date(
        lambda calendar: replace(written, year=second.value(calendar).first.year)(calendar)
    )


def _end_of_period(part: Token, whole: Token) -> Token | None:
    length = {"last week": 7, "last day": 1}.get(part.text)
    return _date(dates.part_of(whole.value, -length, length)) if length else None


@_qualified.on("rolling date")
def _last_days_of(part: Token, whole: Token) -> Token | None:
    unit, count = part.value
    if unit != "day" or not -28 <= count < 0 or whole.lead != "of":
        return None
    return _date(dates.part_of(whole.value, count, -count))


@_qualified.on("ordinal number? unit date")
def _first_part(nth: Token, count: Token | None, unit: Token, whole: Token) -> Token | None:
    if unit.value not in ("day", "week") or nth.value > (1 if count else 4):
        return None
    length = (count.value if count else 1) * (7 if unit.value == "week" else 1)
    return _date(dates.part_of(whole.value, (nth.value - 1) * length, length))


@_qualified.on("number unit until? date")
def _days_from(count: Token, unit: Token, until: Token | None, edge: Token) -> Token | None:
    """ "The 3 days starting 10 March", "the 48 hours ending 16 March"."""
    hours = count.value * {"hour": 1, "day": 24, "week": 168}.get(unit.value, 0)
    if not hours or hours % 24 or not (until or edge.lead == "from"):
        return None
    return _date(dates.part_of(edge.value, -hours // 24 if until else 0, hours // 24))


@_qualified.on("unit|containing until date")
def _week_ending(unit: Token, until: Token, edge: Token) -> Token | None:
    return _days_from(Token("number", 1), unit, until, edge) if unit.value == "week" else None


@_qualified.on("ordinal half date")
def _half_of(nth: Token, _: Token, whole: Token) -> Token | None:
    return _date(dates.half_of(whole.value, nth.value)) if nth.value < 3 else None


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
