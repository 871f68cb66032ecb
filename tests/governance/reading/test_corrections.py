"""A corrected value is replaced or asked about, and never used."""

from itertools import product

import pytest

MARKERS = (", hmm no, ", " no ", ", sorry, ", " actually ", ". Wait, ", ", scratch that, ")
WORDINGS = ("{}", "{} is enough", "{} will do", "just {}", "my boss said {}", "let's do {}")


def _calls(reading):
    return [(step.tool, step.args) for step in reading.steps]


@pytest.mark.parametrize(
    ("asked", "values", "meant"),
    [
        ("show 20 notifications", ("8", "eight"), "show 8 notifications"),
        ("last 20 alerts", ("one",), "last 1 alerts"),
        ("show notification 20", ("8", "#8"), "show notification 8"),
        ("simulate line 5 out at noon", ("6", "six", "line 6"), "simulate line 6 out at noon"),
        ("power flow today at 14:00", ("11", "11:00", "11am"), "power flow today at 11:00"),
        ("load on 3 March 2025", ("4", "the fourth", "4 March"), "load on 4 March 2025"),
    ],
)
def test_the_earlier_value_is_never_used(read, asked, values, meant):
    allowed = ([], _calls(read(meant)))
    messages = [asked + m + w.format(v) for m, w, v in product(MARKERS, WORDINGS, values)]
    assert [m for m in messages if _calls(read(m)) not in allowed] == []


@pytest.mark.parametrize(
    ("corrected", "plain"),
    [
        ("show 20 notifications, hmm no, 8 is enough", "show 8 notifications"),
        ("power flow today at 14:00, no wait, 11:00 is better", "power flow today at 11:00"),
        ("load yesterday, sorry, solar is the one", "solar yesterday"),
        ("load yesterday, sorry, I was away for 2 hours", "load yesterday"),
    ],
)
def test_an_endorsed_value_replaces_the_earlier_one(calls, corrected, plain):
    assert calls(corrected) == calls(plain)
