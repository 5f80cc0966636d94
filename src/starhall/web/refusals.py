"""Errors as responses: JSON for programs, and a page for someone who followed a dead link."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from starhall.engine import BadSave, BadSetup, IllegalAction
from starhall.hall import (
    AlreadyClaimed,
    Declined,
    NoSuchTable,
    NotAllowed,
    NotKept,
    StaleDecision,
    StoreError,
    TooMany,
    UnknownToken,
)
from starhall.sheets import BadSheet
from starhall.web.bodies import Json
from starhall.web.pages import page

logger = logging.getLogger(__name__)

STATUSES: Mapping[type[Exception], int] = {
    BadSetup: 400,
    NotAllowed: 403,
    NoSuchTable: 404,
    NotKept: 404,
    UnknownToken: 404,
    AlreadyClaimed: 409,
    StaleDecision: 409,
    BadSheet: 422,
    Declined: 422,
    TooMany: 429,
    BadSave: 503,
    StoreError: 503,
}


def explain_errors(app: FastAPI) -> None:
    for error in (*STATUSES, IllegalAction, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _explain)


async def _explain(request: Request, error: Exception) -> Response:
    headers = None
    match error:
        case IllegalAction():
            return Json({"error": str(error), "rule": error.rule, "reason": error.reason}, 422)
        case HTTPException():
            status, message, headers = error.status_code, error.detail, error.headers
        case RequestValidationError():
            status, message = 400, " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        case _:
            status, message = next(status for kind, status in STATUSES.items() if isinstance(error, kind)), str(error)
    if status >= 500:
        logger.error("%s", message)
    if request.method == "GET" and not request.url.path.startswith(("/api/", "/static/")):
        return page("error.html", status=status, message=message)
    return Json({"error": message}, status, headers)
