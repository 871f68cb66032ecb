"""The public API. Most routes relay governance's reply as it came."""

from typing import Annotated

from fastapi import Depends, Request

from gridwarden_gateway.governance import GovernanceClient

PREFIX = "/api/v1"


async def _governance(request: Request) -> GovernanceClient:
    client: GovernanceClient = request.app.state.governance
    return client


Governance = Annotated[GovernanceClient, Depends(_governance)]
