"""Verdicts on measured series."""

from collections.abc import Sequence

from gridwarden_governance.verdicts.findings import Findings, Verdict

_COUNTS = ("samples", "expected_samples")


def get_timeseries(found: Findings) -> Verdict:
    asked = found.asks or (["mean"] if found.number("samples") == 1 else ["max", "min", "mean"])
    # An implausible extreme is never stated without the plausible one.
    stated = [each for name in asked for each in (name, f"plausible_{name}")]
    return Verdict(_sentences(found, stated), _about_the_data(found))


def compare_series(found: Findings) -> Verdict:
    share = " ({mape.amount})" if "mape" in found else ""
    text = (
        "{bias.statement}. The mean absolute error is {mae.amount}" + share + ", and the largest "
        "difference is {largest_difference.amount} {largest_difference.when}."
    )
    return Verdict(text, ["rmse", *_about_the_data(found)])


def list_series(found: Findings) -> Verdict:
    return Verdict("The store holds {series_count.amount}.", mandatory=list(found))


def _sentences(found: Findings, names: Sequence[str]) -> str:
    sentences = [
        "The window holds {samples.amount} of the expected {expected_samples.amount}."
        if name in _COUNTS
        else f"{{{name}.statement}}."
        for name in names
        if name in found and name != "data_age"
    ]
    if "data_age" in found:
        sentences.append("The newest data is {data_age.amount} old.")
    return " ".join(dict.fromkeys(sentences))


def _about_the_data(found: Findings) -> list[str]:
    return [name for name in found if name.endswith(("samples", "data_age"))]


VERDICTS = {
    "get_timeseries": get_timeseries,
    "compare_series": compare_series,
    "list_series": list_series,
}
