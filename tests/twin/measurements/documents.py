"""Small documents in the formats of ENTSO-E's API and exports."""

from datetime import timedelta

GREECE = "10YGR-HTSO-----Y"


def time_series(start, values, *, fuel=None, area=GREECE, minutes=60):
    end = start + len(values) * timedelta(minutes=minutes)
    side = "in" if fuel else "out"
    kind = f"<MktPSRType><psrType>{fuel}</psrType></MktPSRType>" if fuel else ""
    points = "".join(
        f"<Point><position>{position}</position><quantity>{value}</quantity></Point>"
        for position, value in enumerate(values, 1)
        if value is not None
    )
    return f"""<TimeSeries>
        <{side}BiddingZone_Domain.mRID>{area}</{side}BiddingZone_Domain.mRID>
        <quantity_Measure_Unit.name>MAW</quantity_Measure_Unit.name>
        <curveType>A01</curveType>{kind}
        <Period>
          <timeInterval>
            <start>{start:%Y-%m-%dT%H:%MZ}</start><end>{end:%Y-%m-%dT%H:%MZ}</end>
          </timeInterval>
          <resolution>PT{minutes}M</resolution>{points}
        </Period></TimeSeries>"""


def document(kind, *series):
    return (
        f"<GL_MarketDocument><type>{kind}</type><process.processType>A16</process.processType>"
        f"{''.join(series)}</GL_MarketDocument>"
    )


def load(start, values, **options):
    return document("A65", time_series(start, values, **options))


def generation(start, **fuels):
    return document("A75", *(time_series(start, mw, fuel=code) for code, mw in fuels.items()))


def acknowledgement(text):
    return (
        "<Acknowledgement_MarketDocument><Reason><code>999</code>"
        f"<text>{text}</text></Reason></Acknowledgement_MarketDocument>"
    )
