"""Errors that a caller is meant to see.

GridwardenError
├── InvalidInputError      422  the input is wrong, and the message names the cause
│   └── TooLargeError      413
├── UnauthenticatedError   401
├── ForbiddenError         403
├── NotFoundError          404
├── ConflictError          409
├── RateLimitedError       429
├── UnavailableError       503  something that this service depends on has failed
└── RemoteError            any  another service's error, as it sent it
"""

from gridwarden_contracts.problems import Problem


class GridwardenError(Exception):
    status = 500
    code = "internal_error"

    def __init__(self, detail: str, *, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code


class InvalidInputError(GridwardenError):
    status, code = 422, "invalid_input"


class TooLargeError(InvalidInputError):
    status, code = 413, "too_large"


class UnauthenticatedError(GridwardenError):
    status, code = 401, "unauthenticated"


class ForbiddenError(GridwardenError):
    status, code = 403, "forbidden"


class NotFoundError(GridwardenError):
    status, code = 404, "not_found"


class ConflictError(GridwardenError):
    status, code = 409, "conflict"


class RateLimitedError(GridwardenError):
    status, code = 429, "rate_limited"


class UnavailableError(GridwardenError):
    status, code = 503, "unavailable"


class RemoteError(GridwardenError):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail, code=problem.code)
        self.status = problem.status
