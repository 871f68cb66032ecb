"""The sentence that leads each tool's answer, and the facts that it always shows."""

from collections.abc import Callable

from gridwarden_governance.verdicts import forecasts, grid, notifications, series
from gridwarden_governance.verdicts.findings import Findings, Verdict

VERDICTS: dict[str, Callable[[Findings], Verdict]] = {
    **series.VERDICTS,
    **grid.VERDICTS,
    **notifications.VERDICTS,
    **forecasts.VERDICTS,
}
