"""Verdicts on the two forecasts."""

from gridwarden_governance.verdicts.findings import Findings, Verdict, joined

_LOAD = ("min", "mean", "series_used", "held_out_mape", "held_out_in_band", "study_id")
_SECURITY = (
    "max_loading",
    "unrated_branches",
    "exact_hours",
    "series_used",
    "missed_insecure",
    "false_alarms",
    "baseline_missed_insecure",
    "study_id",
    "notifications_raised",
    "notifications_repeated",
)
_MAX_PERIODS = 3


def run_load_forecast(found: Findings) -> Verdict:
    complete = found.number("hours") == found.number("expected_hours")
    scope = (
        "Load" if complete else "Only {hours.amount} of the day could be forecast. In those, load"
    )
    text = (
        f"{scope} is forecast to peak at {{max.amount}} {{max.when}}, with a {{band.amount}} band "
        "from {max_lower.amount} to {max_upper.amount}."
    )
    if "published_max" in found:
        text += " The published forecast peaks at {published_max.amount} {published_max.when}."
    return Verdict(text, mandatory=_LOAD)


def run_security_forecast(found: Findings) -> Verdict:
    sentences = [_security(found)]
    if "cause" in found:
        sentences.append("One cause, {cause.when}: {cause.amount}")
    elif "max_loading" in found:
        sentences.append(
            "The highest loading after an outage is {max_loading.amount} {max_loading.when}, on "
            "{max_loading.element}."
        )
    sentences.append(_method(found))
    if found.number("unassessed_hours"):
        sentences.append("Inputs are missing for {unassessed_hours.amount}, not counted as secure.")
    if found.number("classifier_alarm_hours"):
        sentences.append(
            "The classifier expects {classifier_alarm_hours.amount} to be insecure where exact "
            "screening finds no violation."
        )
    if found.number("classifier_miss_hours"):
        sentences.append(
            "The classifier misses {classifier_miss_hours.amount} that exact screening finds "
            "insecure."
        )
    periods = [name for name in found if "_period_" in name]
    return Verdict(" ".join(sentences), mandatory=(*periods, *_SECURITY))


def _security(found: Findings) -> str:
    if found.number("insecure_hours"):
        periods = [f"{{{name}.when}}" for name in found if name.startswith("insecure_period_")]
        when = joined(periods) if len(periods) <= _MAX_PERIODS else f"first {periods[0]}"
        return f"The grid is forecast to be N-1 insecure for {{insecure_hours.amount}}, {when}."
    if found.number("unassessed_hours"):
        return "The day cannot be called secure, though no assessed hour is forecast insecure."
    if found.number("exact_hours") < found.number("expected_hours"):
        return "No insecure hour is expected {expected_hours.when}."
    if "unrated_branches" in found or "max_loading" not in found:
        return (
            "No violation is forecast {expected_hours.when}, but N-1 security is not established: "
            "the network lacks ratings, or outages to screen."
        )
    return "The grid is forecast to be N-1 secure in every hour {expected_hours.when}."


def _method(found: Findings) -> str:
    exact = found.number("exact_hours")
    if not exact:
        estimate = "This is the classifier's estimate: no hour was screened exactly."
        if "missed_insecure" in found and "false_alarms" in found:
            estimate += (
                " On held-out days it missed {missed_insecure.amount} of the insecure hours, and "
                "raised a false alarm in {false_alarms.amount} of the secure ones."
            )
        return estimate
    if exact + found.number("unassessed_hours") < found.number("expected_hours"):
        return (
            "Exact screening decides {exact_hours.amount}; the rest is the classifier's estimate."
        )
    return "This comes from exact N-1 screening of the day-ahead schedule."


VERDICTS = {"run_load_forecast": run_load_forecast, "run_security_forecast": run_security_forecast}
