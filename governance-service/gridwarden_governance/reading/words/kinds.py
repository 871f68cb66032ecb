"""The roles that kinds of token play in a request."""

DAYS = ("date", "stretch", "rolling")
CLOCKS = ("clock", "hours", "stretch")
TIME: tuple[str, ...] = (*DAYS, "clock", "hours", "shift", "now", "zone", "daypart", "last_night")
TIME += ("occurrence", "containing")
LINES = ("lines", "circuits")
NETWORK = (*LINES, "element", "pick", "station")
STUDY = ("study", "metric", "outage")
NOTIFICATIONS = ("notification", "ids", "how_many")
SUBJECT = ("series", "catalogue", *NETWORK, *STUDY, *NOTIFICATIONS)
NUMBERS = ("number", "numbers", "dotted")
# Words that change nothing on their own.
IDLE = ("filler", "pleasantry", "describe", "grid", "twin", "holdings")
# Anything that can change a call.
MEANING = frozenset(
    (
        *SUBJECT,
        *TIME,
        "hint",
        "variant",
        "statistic",
        "comparison",
        "numbers",
        "that_day",
        "that_time",
        "meridiem",
    )
)
