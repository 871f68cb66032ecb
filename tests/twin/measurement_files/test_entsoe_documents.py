import pytest

from tests.support.measurement_files import everything, read, refusal, run, samples, series_of

GREECE = "10YGR-HTSO-----Y"
MW = "<quantity_Measure_Unit.name>MAW</quantity_Measure_Unit.name>"


def period(points, *, start="2024-07-01T00:00Z", end="2024-07-01T01:00Z", minutes=15):
    tags = "".join(
        f"<Point><position>{position}</position><quantity>{value}</quantity></Point>"
        for position, value in points.items()
    )
    return (
        f"<Period><timeInterval><start>{start}</start><end>{end}</end></timeInterval>"
        f"<resolution>PT{minutes}M</resolution>{tags}</Period>"
    )


def generation(fuel, *periods, side="in", curve="A03"):
    return (
        f"<TimeSeries><{side}BiddingZone_Domain.mRID>{GREECE}</{side}BiddingZone_Domain.mRID>{MW}"
        f"<curveType>{curve}</curveType><MktPSRType><psrType>{fuel}</psrType></MktPSRType>"
        f"{''.join(periods)}</TimeSeries>"
    )


def between(source, destination, *inside):
    return (
        f"<TimeSeries><in_Domain.mRID>{destination}</in_Domain.mRID>"
        f"<out_Domain.mRID>{source}</out_Domain.mRID>{''.join(inside)}</TimeSeries>"
    )


def prices(*inside, currency="EUR"):
    unit = (
        f"<currency_Unit.name>{currency}</currency_Unit.name>"
        "<price_Measure_Unit.name>MWH</price_Measure_Unit.name><curveType>A03</curveType>"
    )
    return between(GREECE, GREECE, unit, *inside).replace("quantity>", "price.amount>")


def document(*series, kind="A75", process="A16"):
    return (
        f'<GL_MarketDocument xmlns="urn:example"><type>{kind}</type>'
        f"<process.processType>{process}</process.processType>{''.join(series)}</GL_MarketDocument>"
    )


def acknowledgement(text):
    return (
        f"<Acknowledgement_MarketDocument><Reason><code>999</code><text>{text}</text></Reason>"
        "</Acknowledgement_MarketDocument>"
    )


@pytest.mark.parametrize(("curve", "values"), [("A03", [5, 5, 7, 7]), ("A01", [5, None, 7, None])])
def test_only_a03_repeats_a_point(curve, values):
    file = read(document(generation("B02", period({1: 5, 3: 7}), curve=curve)))
    assert samples(file, "generation.lignite") == run("2024-07-01", 15, values)


def test_time_between_periods_is_a_gap():
    later = period({1: 9}, start="2024-07-01T02:00Z", end="2024-07-01T03:00Z", minutes=60)
    file = read(document(generation("B04", later, period({1: 5}))))
    expected = [*run("2024-07-01", 15, [5] * 4), *run("2024-07-01 02:00", 60, [9])]
    assert samples(file, "generation.gas") == expected
    assert series_of(file, "generation.gas").gaps == 4


def test_parts_of_different_resolutions_are_summed_and_pumping_is_kept_apart():
    content = document(
        generation("B10", period({1: 1, 2: 2, 4: 4}), curve="A01"),
        generation("B12", period({1: 100}, minutes=60)),
        generation("B10", period({1: 30}), side="out"),
    )
    assert everything(read(content)) == {
        "generation.hydro": run("2024-07-01", 15, [101, 102, None, 104]),
        "consumption.pumped_storage": run("2024-07-01", 15, [30] * 4),
    }


def test_a_reply_cut_at_a_thousand_points_is_not_filled_to_its_end():
    cut = period(dict.fromkeys(range(1, 1001), 3), end="2024-07-12T00:00Z")
    file = read(document(generation("B04", cut)))
    gas = series_of(file, "generation.gas")
    assert (len(gas.values), gas.gaps) == (1000, 56)
    assert "1,000 points" in file.skipped[0].why


def test_a_flow_is_named_for_its_direction_and_belongs_to_both_ends():
    bulgaria = "10YCA-BULGARIA-R"
    hour = MW + period({1: 8}, minutes=60)
    file = read(
        document(between(bulgaria, GREECE, hour), between(GREECE, bulgaria, hour), kind="A11")
    )
    assert list(everything(file)) == ["flow.BG_to_GR", "flow.GR_to_BG"]
    assert [file.belongs_to(zone) for zone in ("GR", "BG", "AL")] == [True, True, False]


@pytest.mark.parametrize(
    "other",
    [
        "",
        "<contract_MarketAgreement.type>A07</contract_MarketAgreement.type>",
        "<{0}>2</{0}>".format("classificationSequence_AttributeInstanceComponent.position"),
    ],
)
def test_prices_of_other_auctions_are_skipped(other):
    content = document(
        prices(other, period({1: 9})), prices(period({1: 5}, minutes=60)), kind="A44"
    )
    file = read(content)
    assert samples(file, "price.day_ahead") == run("2024-07-01", 60, [5])
    assert file.skipped[0].why == "not the main auction"


def test_no_data_is_told_from_a_refusal_with_the_same_reason_code():
    assert refusal(acknowledgement("No matching data found for Data item X")).code == "no_data"
    error = refusal(acknowledgement("Larger than maximum allowed period 'P1M'"))
    assert (error.code, "P1M" in error.detail) == ("source_refused", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (document(generation("B04", period({5: 1}))), "position '5'"),
        (document(generation("B04", period({1: "x"}))), "'x' is not a number"),
        (document(generation("B04", period({1: 1}), curve="A04")), "curve type 'A04'"),
        (document(generation("B04", period({1: 1}, start="noon"))), "'noon' is not a time"),
        (document(generation("B04", period({1: 1})), kind="A65", process="A31"), "'A31'"),
        (document(prices(period({1: 1}), currency="PLN"), kind="A44"), "'PLN/MWH'"),
        (document(generation("B04", period({1: 1})))[:-30], "truncated"),
        ("<html><body>Service unavailable</body></html>", "a web page"),
        ("<order><item/></order>", "not an ENTSO-E market document"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        ("<a>" * 100, "levels of nesting"),
        (document(generation("B04", period({1: 1}, end="2099-01-01T00:00Z", minutes=1))), "large"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(content, cause):
    error = refusal(content)
    assert cause in error.detail
    assert error.code != "no_data"
