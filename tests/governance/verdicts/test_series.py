from datetime import UTC

from gridwarden_contracts.replies import Fact
from gridwarden_governance.verdicts.findings import Findings
from gridwarden_governance.verdicts.series import VERDICTS

DAY = {"max": 9, "min": 4, "mean": 6, "samples": 23, "expected_samples": 23}


def verdict(tool, values, *asks, **args):
    units = {
        "samples": "samples",
        "expected_samples": "samples",
        "data_age": "minutes",
        "mape": "%",
    }
    facts = [
        Fact(
            id=name,
            call_id="call",
            name=name,
            label=name,
            value=value,
            unit=units.get(name, "MW"),
            text=f"{name} {value}",
        )
        for name, value in values.items()
    ]
    found = Findings(facts, args, asks)
    written = VERDICTS[tool](found)
    return "".join(span.text for span in found.render(written, UTC)), set(written.mandatory)


def test_what_was_asked_leads_and_the_counts_always_show():
    assert verdict("get_timeseries", DAY, "max") == ("max 9.", {"samples", "expected_samples"})
    assert verdict("get_timeseries", DAY)[0].startswith("max 9. The minimum is 4 MW")


def test_gaps_are_stated_once_whether_or_not_they_were_asked_about():
    gappy, counts = DAY | {"samples": 21}, "The window should have 23 samples, and has 21 samples."
    assert verdict("get_timeseries", gappy, "samples", "expected_samples")[0] == counts
    assert verdict("get_timeseries", gappy, "max")[0] == f"max 9. {counts}"
    assert (
        verdict("get_timeseries", DAY, "samples")[0] == "The window is complete, with 23 samples."
    )


def test_a_flat_series_has_no_peak():
    text, _ = verdict("get_timeseries", DAY | {"max": 6, "min": 6})
    assert text == "mean 6. Every sample has that value."


def test_the_list_shows_coverage_and_age():
    names = ("series_count", "series_1_samples", "series_1_coverage", "series_1_age")
    text, mandatory = verdict("list_series", dict.fromkeys(names, 2))
    assert text.endswith(": series_1_coverage, and others.")
    assert mandatory == set(names[2:])


def test_an_implausible_extreme_comes_with_the_plausible_one():
    values = DAY | {"plausible_max": 8, "implausible_samples": 1}
    text, mandatory = verdict("get_timeseries", values, "max")
    assert text == "max 9. plausible_max 8."
    assert "implausible_samples" in mandatory


def test_an_answer_about_now_says_how_old_its_data_is():
    text, _ = verdict("get_timeseries", DAY | {"latest": 5, "data_age": 75}, "latest")
    assert text == "latest 5. The newest data is 75 minutes old."


def test_a_single_sample_is_stated_once():
    assert verdict("get_timeseries", DAY | {"samples": 1, "expected_samples": 1})[0] == "mean 6."


def compared(series, reference, **values):
    figures = {"series_mean": 5, "reference_mean": 6, "bias": -1, "mae": 2, "rmse": 3}
    figures |= DAY | {"largest_difference": -7} | values
    return verdict("compare_series", figures, series=series, reference=reference)[0]


def test_a_comparison_says_which_series_is_higher():
    pair = ("generation.solar", "generation.wind")
    assert compared(*pair).startswith("On average, the solar generation is below the wind")
    assert "5 MW against 6 MW, a difference of -1 MW" in compared(*pair)
    assert "is above the wind" in compared(*pair, bias=1)
    assert "is level with the wind" in compared(*pair, bias=0)


def test_only_a_forecast_has_an_error_and_a_percentage():
    pair = ("load.forecast", "load.actual")
    assert "error is 2 MW, and the largest difference is -7 MW" in compared(*pair)
    assert "error is 2 MW (4 %), and" in compared(*pair, mape=4)
    assert "difference is 2 MW, and" in compared("generation.gas", "generation.wind", mape=4)
