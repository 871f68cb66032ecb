"""Now is Wednesday 10 December 2025, 14:35 in Athens."""

from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwarden_contracts import times
from tests.governance.reading.grid import ZONE

DAY_SPELLINGS = (
    *("{0:%Y-%m-%d}", "{0:%d/%m/%Y}", "{0:%d.%m.%y}", "{0:%Y%m%d}", "{0:%d-%b-%Y}", "{0:%Y/%m/%d}"),
    *("{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0.year}", "{0:%A} {0.day} {0:%b %Y}", "{0:%d%b%Y}"),
)
CLOCK_SPELLINGS = ("{0:%H:%M}", "{0:%H:%M:%S}", "{0:%I:%M %p}", "{0:%Hh%M}", "{0:%H%M} hrs")
days = st.dates(date(2015, 1, 1), date(2035, 12, 31))


def midnight(day):
    return times.start_of_day(day, ZONE).isoformat()


@given(day=days, spelling=st.sampled_from(DAY_SPELLINGS))
def test_a_day_is_the_same_in_every_spelling(read, day, spelling):
    [step] = read(f"peak load on {spelling.format(day)}").steps
    assert (step.args["start"], step.args["end"]) == (midnight(day), midnight(day + timedelta(1)))
    assert not step.assumed


@given(first=days, length=st.integers(1, 60), spelling=st.sampled_from(DAY_SPELLINGS))
def test_a_range_includes_its_last_day(read, first, length, spelling):
    last = first + timedelta(length)
    [step] = read(f"load from {spelling.format(first)} to {spelling.format(last)}").steps
    assert (step.args["start"], step.args["end"]) == (
        midnight(first),
        midnight(last + timedelta(1)),
    )


@given(
    day=days,
    clock=st.builds(time, st.integers(4, 23), st.sampled_from((0, 15, 30, 45))),
    spellings=st.tuples(st.sampled_from(DAY_SPELLINGS), st.sampled_from(CLOCK_SPELLINGS)),
    template=st.sampled_from(("power flow on {0} at {1}", "snapshot at {1} on {0}")),
)
def test_an_instant_is_the_same_in_every_spelling(read, day, clock, spellings, template):
    [step] = read(template.format(spellings[0].format(day), spellings[1].format(clock))).steps
    assert step.args["datetime"] == datetime.combine(day, clock, ZONE).isoformat()


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("yesterday", "2025-12-09T00:00+02:00", "2025-12-10T00:00+02:00"),
        ("last week", "2025-12-01T00:00+02:00", "2025-12-08T00:00+02:00"),
        ("last 6 hours", "2025-12-10T08:35+02:00", "2025-12-10T14:35+02:00"),
        ("03/2025", "2025-03-01T00:00+02:00", "2025-04-01T00:00+03:00"),
        ("Q4 2024", "2024-10-01T00:00+03:00", "2025-01-01T00:00+02:00"),
        ("w/c 10 March 2025", "2025-03-10T00:00+02:00", "2025-03-17T00:00+02:00"),
        ("the day before 1 March 2024", "2024-02-29T00:00+02:00", "2024-03-01T00:00+02:00"),
        ("30 March 2025", "2025-03-30T00:00+02:00", "2025-03-31T00:00+03:00"),
        ("3 March 2025 22:00-06:00", "2025-03-03T22:00+02:00", "2025-03-04T06:00+02:00"),
        ("3 March 2025 00:00 to 23:59", "2025-03-03T00:00+02:00", "2025-03-04T00:00+02:00"),
        ("3 March 2025 UTC", "2025-03-03T02:00+02:00", "2025-03-04T02:00+02:00"),
        (
            "2025-03-30T01:00+02:00 to 2025-03-30T06:00+03:00",
            "2025-03-30T01:00+02:00",
            "2025-03-30T06:00+03:00",
        ),
        ("6 hours from 20:00 on 3/3/25", "2025-03-03T20:00+02:00", "2025-03-04T02:00+02:00"),
    ],
)
def test_periods(calls, words, start, end):
    assert calls(f"load for {words}") == [f"get_timeseries load.actual {start} {end}"]


@pytest.mark.parametrize(
    ("words", "assumed"), [("3 March", ("start", "end")), ("3 March 2025", ())]
)
def test_a_completed_date_is_marked_as_assumed(read, words, assumed):
    [step] = read(f"load on {words}").steps
    assert (step.args["start"][:10], step.assumed) == ("2025-03-03", assumed)


@pytest.mark.parametrize(
    "words",
    ["31 April 2025 10:00", "30 March 2025 03:30", "3 March 2025 25:00", "99999 years ago 10:00"],
)
def test_a_time_that_does_not_exist_is_refused(read, words):
    objection = read(f"snapshot {words}").objection
    assert (objection.type, objection.code) == ("refusal", "invalid_time")


@pytest.mark.parametrize(
    ("words", "instants"),
    [
        ("26 Oct 2025 03:30", ["2025-10-26T03:30+03:00", "2025-10-26T03:30+02:00"]),
        ("1 July 2025 18:00 CET", ["2025-07-01T19:00+03:00", "2025-07-01T20:00+03:00"]),
        ("1 July 2025 at 7", ["2025-07-01T07:00+03:00", "2025-07-01T19:00+03:00"]),
    ],
)
def test_a_time_with_two_meanings_is_asked_about(read, calls, words, instants):
    request = f"snapshot {words}"
    chosen = [calls(request, option.message) for option in read(request).objection.options]
    assert chosen == [[f"simulate_snapshot {instant}"] for instant in instants]


def test_an_hour_later_crosses_the_clock_change(calls):
    assert calls("snapshot 30 March 2025 02:30", "an hour later") == [
        "simulate_snapshot 2025-03-30T04:30+03:00"
    ]
