from pathlib import Path

from pydantic import Field

from gridwarden_runtime.settings import Credential, StoreSettings


class TwinSettings(StoreSettings):
    """What the service and the commands that open its store have in common."""

    # ENTSO-E's short name of the bidding zone that this installation stores.
    bidding_zone: str = "GR"
    # Unset means the bundled Greek model.
    network: Path | None = None
    network_mapping: Path | None = None
    enforce_reactive_limits: bool = False
    solver_deadline_s: float = Field(default=30, gt=0)


class TwinServiceSettings(TwinSettings):
    twin_credential: Credential
    sample: bool = False
