"""The one shape of an HTTP error (RFC 9457)."""

from gridwarden_contracts.base import Frozen

PROBLEM_JSON = "application/problem+json"


class Problem(Frozen):
    title: str
    status: int
    code: str
    detail: str
