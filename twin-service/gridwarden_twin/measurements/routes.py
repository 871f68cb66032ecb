from typing import Annotated

from fastapi import APIRouter, Query, Request

from gridwarden_contracts.measurements import ImportReport, MeasurementPush
from gridwarden_twin.measurements.imports.push import push

router = APIRouter()


@router.post("/measurements")
async def push_measurements(
    request: Request, body: MeasurementPush, user: Annotated[str, Query(min_length=1)]
) -> ImportReport:
    return await push(request.app.state.resources, body, user)
