"""Verdicts on measured series."""

from gridwarden_governance.verdicts.findings import Findings, Verdict

_COVERAGE = ("samples", "expected_samples", "data_age")


def get_timeseries(found: Findings) -> Verdict:
    asked = found.asks or ["max", "min", "mean"]
    sentences = [f"{{{name}.statement}}." for name in asked if name in found]
    return Verdict(" ".join(sentences), mandatory=_COVERAGE)


def compare_series(found: Findings) -> Verdict:
    return Verdict("The two series compare as follows.", mandatory=list(found))


def list_series(found: Findings) -> Verdict:
    return Verdict("These series are stored.", mandatory=list(found))


VERDICTS = {
    "get_timeseries": get_timeseries,
    "compare_series": compare_series,
    "list_series": list_series,
}
