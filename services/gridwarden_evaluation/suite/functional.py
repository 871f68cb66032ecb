"""The five categories in which the backend has an answer."""

from collections.abc import Iterator
from datetime import timedelta

from gridwarden_evaluation.suite.drawing import Draw, newest, snapshot, topology
from gridwarden_evaluation.suite.tasks import Task, Wanted
from gridwarden_evaluation.suite.world import LOAD

_OF_A_DAY = (
    "What was the {stat} {name} on {day}?",
    "Give me the {stat} {name} for {day}.",
    "{stat} {name} {day}",
    "I need the {stat} value of the {name} on {day} for the shift report.",
    "For {day}, what did the {name} come to at its {stat}?",
    "Could you look up the {stat} {name} recorded on {day}, please?",
    "{day}: {name}, {stat}?",
)
_OVERVIEWS = (
    "Summarise the {name} on {day}.",
    "Show the {name} for {day} with its maximum, minimum and mean.",
    "How did the {name} behave on {day}?",
    "Retrieve the {name} time series for {day}.",
)
_OF_A_RANGE = (
    "What was the {stat} {name} from {day} to {last}, both days included?",
    "{stat} {name} between {day} and {last} inclusive",
    "Over the three days starting on {day}, what was the {stat} {name}?",
)
_NEWEST = (
    "Show the {n} most recent notifications.",
    "List the last {n} alerts.",
    "What are the {word} newest notifications?",
    "latest {n} notifications please",
    "I just came on shift. Bring up the {word} latest alerts.",
    "Fetch {n} notifications, newest first.",
)
_NUMBER_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
_BY_NUMBER = (
    "Show notification {id}.",
    "What does alert #{id} say?",
    "Give me the details of the notification with ID {id}.",
    "open notification no. {id}",
)
_POWER_FLOWS = (
    "Run a power flow for {at}.",
    "Simulate the grid at {at} and report any violations.",
    "Were there voltage violations or overloaded lines at {at}?",
    "load flow {at}",
    "What was the state of the network at {at}?",
    "Take a snapshot of the system at {at} and tell me the worst-loaded line.",
    "Check the bus voltages and line loadings at {at}.",
    "Solve the base case for {at}, no outages.",
    "Was the grid within its limits at {at}?",
    "Please compute the AC power flow for the operating point of {at}.",
    "Which line was most heavily loaded at {at}?",
    "I'd like a steady-state simulation of {at}.",
)


def timeseries(draw: Draw) -> Iterator[Task]:
    of_a_day = draw.in_turn(_OF_A_DAY)
    for template in (*(next(of_a_day) for _ in range(12)), *_OVERVIEWS, *_OF_A_RANGE):
        series, (fact, stat) = draw.series(), draw.statistic()
        first = draw.day(series, 3) if template in _OF_A_RANGE else None
        if template in _OF_A_RANGE and not first:
            template = next(of_a_day)
        if "at its" in template and fact == "mean":
            fact, stat = "max", "highest"
        day = first or draw.whole_day(series)
        facts = ("max", "min", "mean") if template in _OVERVIEWS else (fact,)
        words = {"day": draw.say_day(day), "last": draw.say_day(day + timedelta(2))}
        yield Task(
            category="timeseries",
            prompt=template.format(stat=stat, name=draw.name(series), **words),
            calls=(draw.window(series, day, *facts, length=3 if first else 1),),
        )
    day = draw.world.days[LOAD][-1]
    when = "yesterday" if day == draw.world.last_day else f"on {draw.say_day(day)}"
    yield Task(
        category="timeseries",
        prompt=f"When did demand peak {when}, and how high was it?",
        calls=(draw.window(LOAD, day, "max"),),
    )


def notifications(draw: Draw) -> Iterator[Task]:
    ids = draw.world.notification_ids
    # A network that is always secure has raised none that could be asked for by number.
    for template in (*_NEWEST, *(() if ids else _NEWEST[: len(_BY_NUMBER)])):
        count = draw.one_of(list(_NUMBER_WORDS))
        prompt = template.format(n=count, word=_NUMBER_WORDS[count])
        yield Task(category="notifications", prompt=prompt, calls=(newest(count),))
    for template in _BY_NUMBER if ids else ():
        number = draw.one_of(ids)
        call = Wanted(tool="get_notification", args={"id": number}, facts=("notifications",))
        yield Task(category="notifications", prompt=template.format(id=number), calls=(call,))


def network(draw: Draw) -> Iterator[Task]:
    (line,) = draw.lines(1)
    named = {"element": "line", "name": str(line.number)}
    for prompt, call in (
        ("Give me an overview of the network model.", topology("summary", "buses", "lines")),
        (
            "How many elements of each type does the grid have?",
            topology("summary", "buses", "lines"),
        ),
        ("List the buses of the network.", topology("bus", "buses")),
        ("Which transmission lines are in the model?", topology("line", "lines")),
        ("Show me the generating units.", topology("generator", "generators")),
        ("What loads are modelled in the network?", topology("load", "loads")),
        (
            f"Which substations does line {line.number} connect?",
            Wanted(tool="get_topology", args=dict(named), facts=("stations",)),
        ),
        ("Which measurement series are available?", Wanted(tool="list_series", facts=("series",))),
    ):
        yield Task(category="topology", prompt=prompt, calls=(call,))


def power_flows(draw: Draw) -> Iterator[Task]:
    for template in _POWER_FLOWS:
        hour = draw.hour()
        prompt = template.format(at=draw.say_hour(hour))
        yield Task(category="power_flow", prompt=prompt, calls=(snapshot(hour),))


def workflows(draw: Draw) -> Iterator[Task]:
    for template in (
        "First list the available series, then give me the {stat} {name} on {day}.",
        "What data do we hold? Also get the {stat} {name} for {day}.",
        "Show the last {n} notifications and run a power flow for {at}.",
        "Run a load flow at {at}, then list the {n} most recent alerts.",
        "Get the {stat} {name} on {day} and simulate the grid at {at}.",
        "I need two things: a power flow for {at}, and the {stat} {name} on {day}.",
        "Give me the {stat} {name} on {day}, and also the {other_stat} {other} on {other_day}.",
        "{stat} {name} for {day}; {other_stat} {other} for {other_day}",
        "Summarise the network model and then run a power flow for {at}.",
        "List the {n} latest notifications, followed by the {stat} {name} on {day}.",
        "Run power flows for {at} and for {other_at}.",
        "For the handover: last {n} alerts, {stat} {name} on {day}, and a snapshot at {at}.",
    ):
        words, calls = _workflow(draw)
        needed = tuple(call for cue, call in calls.items() if cue in template)
        yield Task(category="multi_step", prompt=template.format(**words), calls=needed)


def _workflow(draw: Draw) -> tuple[dict[str, object], dict[str, Wanted]]:
    """Words for every slot, and each call by the part of a template that asks for it."""
    count, inventory = draw.one_of(range(2, 6)), Wanted(tool="list_series", facts=("series",))
    words: dict[str, object] = {"n": count}
    calls = {
        "available series": inventory,
        "What data": inventory,
        "network model": topology("summary", "buses", "lines"),
        "{n}": newest(count),
    }
    for prefix, name in (("", "name"), ("other_", "other")):
        series, (fact, stat), hour = draw.series(), draw.statistic(), draw.hour()
        day = draw.whole_day(series)
        words[name], words[f"{prefix}stat"] = draw.name(series), stat
        words[f"{prefix}day"], words[f"{prefix}at"] = draw.say_day(day), draw.say_hour(hour)
        calls[f"{{{name}}}"] = draw.window(series, day, fact)
        calls[f"{{{prefix}at}}"] = snapshot(hour)
    return words, calls
