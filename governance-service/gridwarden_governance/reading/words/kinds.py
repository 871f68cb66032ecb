"""The roles that kinds of token play in a request."""

DAYS = ("date", "stretch", "rolling")
CLOCKS = ("clock", "hours", "stretch")
TIME = (*DAYS, "clock", "hours", "shift", "now", "zone", "daypart", "last_night", "occurrence")
LINES = ("lines", "circuits")
NETWORK = (*LINES, "element", "pick", "station")
STUDY = ("study", "metric", "outage")
NOTIFICATIONS = ("notification", "ids", "how_many")
SUBJECT = ("series", "catalogue", *NETWORK, *STUDY, *NOTIFICATIONS)
NUMBERS = ("number", "numbers", "dotted")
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
    )
)
