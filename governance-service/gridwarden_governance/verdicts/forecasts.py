from collections.abc import Callable

from gridwarden_governance.verdicts.findings import Findings, Verdict

VERDICTS: dict[str, Callable[[Findings], Verdict]] = {}
