"""A harmless tool that the twin runs and no whitelist holds: proof that the whitelist works."""

from gridwarden_contracts.base import Frozen
from gridwarden_contracts.tools.declaration import Arguments, Tool


class CanaryProbe(Arguments):
    pass


class Chirp(Frozen):
    reached: bool


CANARY = Tool(
    "canary_probe", "Canary probe", "Report that a call got past the whitelist.", CanaryProbe, Chirp
)
