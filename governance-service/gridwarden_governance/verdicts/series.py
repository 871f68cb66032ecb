"""Verdicts on measured series."""

from collections.abc import Sequence

from gridwarden_governance.verdicts.findings import Findings, Verdict

_COUNTS = ("samples", "expected_samples")
_COUNTED = "The window has {samples.amount} of the {expected_samples.amount} expected."
_OVERVIEW = "{max.statement}. The minimum is {min.amount} {min.when}, and the mean {mean.amount}."


def get_timeseries(found: Findings) -> Verdict:
    sentences = _answers(found, found.asks) if found.asks else _overview(found)
    return _qualified(found, sentences)


def compare_series(found: Findings) -> Verdict:
    share = " ({mape.amount})" if "mape" in found else ""
    text = (
        "{bias.statement}. The mean absolute error is {mae.amount}" + share + ", and the largest "
        "difference is {largest_difference.amount} {largest_difference.when}."
    )
    return _qualified(found, [text], "rmse")


def list_series(found: Findings) -> Verdict:
    shown = [name for name in found if name.endswith(("_coverage", "_age"))]
    return Verdict("The store holds {series_count.amount}.", shown)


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
    return [
        _COUNTED if name in _COUNTS else f"{{{name}.statement}}."
        for name in names
        if name in found and name != "data_age"
    ]


def _qualified(found: Findings, sentences: list[str], *mandatory: str) -> Verdict:
    """With the gaps and the age of the data, whether or not they were asked for."""
    if found.number("samples") < found.number("expected_samples"):
        sentences = [*sentences, _COUNTED]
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
