"""Verdicts on measured series."""

from collections.abc import Sequence

from gridwarden_contracts.series import describe
from gridwarden_governance.verdicts.findings import Findings, Verdict

_COUNTS = ("samples", "expected_samples")
_COMPLETE = "The window is complete, with {samples.amount}."
_INCOMPLETE = "The window should have {expected_samples.amount}, and has {samples.amount}."
_OVERVIEW = "{max.statement}. The minimum is {min.amount} {min.when}, and the mean {mean.amount}."
_LARGEST = "the largest difference is {largest_difference.amount} {largest_difference.when}."


def get_timeseries(found: Findings) -> Verdict:
    sentences = _answers(found, found.asks) if found.asks else _overview(found)
    return _qualified(found, sentences)


def compare_series(found: Findings) -> Verdict:
    series, reference = (str(found.args[name]) for name in ("series", "reference"))
    bias = found.number("bias")
    side = "above" if bias > 0 else "below" if bias < 0 else "level with"
    means = (
        f"On average, {_label(series)} is {side} {_label(reference)} {{bias.when}}: "
        "{series_mean.amount} against {reference_mean.amount}, a difference of {bias.amount}."
    )
    # Only a forecast has an error. Between solar and wind there is just a difference.
    if "forecast" not in series + reference:
        spread = f"The mean absolute difference is {{mae.amount}}, and {_LARGEST}"
        return _qualified(found, [means, spread])
    share = " ({mape.amount})" if "mape" in found else ""
    spread = f"The mean absolute error is {{mae.amount}}{share}, and {_LARGEST}"
    return _qualified(found, [means, spread], "rmse")


def list_series(found: Findings) -> Verdict:
    shown = [name for name in found if name.endswith(("_coverage", "_age"))]
    labels = [found[name].label.removeprefix("Coverage of ") for name in shown[::2]]
    others = ", and others" if found.number("series_count") > len(labels) else ""
    return Verdict(f"The store holds {{series_count.amount}}: {', '.join(labels)}{others}.", shown)


def _label(series: str) -> str:
    kind = describe(series)
    return f"the {kind.label}" if kind else "the series"


def _overview(found: Findings) -> list[str]:
    if found.number("samples") == 1:
        return _answers(found, ["mean"])
    if "implausible_samples" in found:
        return _answers(found, ["max", "min", "mean"])
    if found.number("max") == found.number("min"):
        return ["{mean.statement}. Every sample has that value."]
    return [_OVERVIEW]


def _answers(found: Findings, asked: Sequence[str]) -> list[str]:
    # An implausible extreme is never stated without the plausible one.
    names = [each for name in asked for each in (name, f"plausible_{name}")]
    counted = _INCOMPLETE if _has_gaps(found) else _COMPLETE
    return [
        counted if name in _COUNTS else f"{{{name}.statement}}."
        for name in names
        if name in found and name != "data_age"
    ]


def _has_gaps(found: Findings) -> bool:
    return found.number("samples") < found.number("expected_samples")


def _qualified(found: Findings, sentences: list[str], *mandatory: str) -> Verdict:
    """With the gaps and the age of the data, whether or not they were asked for."""
    if _has_gaps(found):
        sentences = [*sentences, _INCOMPLETE]
    if "data_age" in found:
        sentences = [*sentences, "The newest data is {data_age.amount} old."]
    about_the_data = [
        name
        for name in found
        # Of those, the data-quality line says all that there is to know.
        if name.endswith(("samples", "data_age")) and "out_of_window" not in name
    ]
    return Verdict(" ".join(dict.fromkeys(sentences)), [*mandatory, *about_the_data])


VERDICTS = {
    "get_timeseries": get_timeseries,
    "compare_series": compare_series,
    "list_series": list_series,
}
