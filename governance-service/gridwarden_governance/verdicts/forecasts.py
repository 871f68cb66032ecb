"""Verdicts on the two forecasts."""

from gridwarden_governance.verdicts.findings import Findings, Verdict

_RECEIPT = ("study_id", "notifications_raised", "notifications_repeated")
_LOAD = ("min", "mean", "published_max", "series_used", "held_out_mape", "held_out_in_band")
_SECURITY = (
    "max_loading",
    "exact_hours",
    "series_used",
    "missed_insecure",
    "false_alarms",
    "baseline_missed_insecure",
)


def run_load_forecast(found: Findings) -> Verdict:
    complete = found.number("hours") == found.number("expected_hours")
    scope = (
        "Load" if complete else "Only {hours.amount} of the day could be forecast. In those, load"
    )
    return Verdict(
        f"{scope} is forecast to peak at {{max.amount}} {{max.when}}, with a {{band.amount}} band "
        "from {max_lower.amount} to {max_upper.amount}.",
        mandatory=(*_LOAD, *_RECEIPT),
    )


def run_security_forecast(found: Findings) -> Verdict:
    sentences = [_security(found), _method(found)]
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
    return Verdict(" ".join(sentences), mandatory=(*periods, *_SECURITY, *_RECEIPT))


def _security(found: Findings) -> str:
    if found.number("insecure_hours"):
        return (
            "The grid is forecast to be N-1 insecure for {insecure_hours.amount}, first "
            "{insecure_period_1.when}."
        )
    if found.number("unassessed_hours"):
        return "The day cannot be called secure, though no assessed hour is forecast insecure."
    if found.number("exact_hours") < found.number("expected_hours"):
        return "No insecure hour is expected {expected_hours.when}."
    return "The grid is forecast to be N-1 secure in every hour {expected_hours.when}."


def _method(found: Findings) -> str:
    exact = found.number("exact_hours")
    if not exact:
        return "This is the classifier's estimate: no hour was screened exactly."
    if exact + found.number("unassessed_hours") < found.number("expected_hours"):
        return (
            "Exact screening decides {exact_hours.amount}; the rest is the classifier's estimate."
        )
    return "Exact screening of the day-ahead schedule decides this."


VERDICTS = {"run_load_forecast": run_load_forecast, "run_security_forecast": run_security_forecast}
