"""JSON and order sheets in, and JSON out, within stated limits."""

import asyncio
from typing import Any

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from starhall import sheets

LARGEST_BODY = 2**20
DEEPEST_NESTING = 32
SLOWEST_BODY = 30  # Seconds.
SCHEMAS: dict[str, Any] = {}  # What `described` refers to, by name.

_TOO_LARGE = f"A request's body is at most {LARGEST_BODY:,} bytes."
_TOO_DEEP = f"JSON may nest at most {DEEPEST_NESTING} deep."


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content)


async def read_body(request: Request, shape: Any) -> Any:
    """The request's JSON as `shape`, whatever its Content-Type. No body counts as {}."""
    try:
        value = msgspec.json.decode(await _bytes_of(request) or b"{}")
        _check_nesting(value)
        return msgspec.convert(value, shape)
    except RecursionError:
        raise HTTPException(400, _TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"The body is not as this route expects: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The body is not JSON in UTF-8: {error}.") from None


def body_of(shape: Any) -> Any:
    """The same, as a dependency."""

    async def read(request: Request) -> Any:
        return await read_body(request, shape)

    return Depends(read)


async def sheet_text(request: Request) -> str:
    """A dependency that gives the request's body as an order sheet, whatever its Content-Type."""
    return sheets.decode(await _bytes_of(request, sheets.LARGEST_SHEET, sheets.TOO_LARGE))


def described(shape: Any) -> dict[str, Any]:
    """The OpenAPI description of a body that `body_of` reads."""
    (schema,), named = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
    SCHEMAS.update(named)
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


async def _bytes_of(request: Request, largest: int = LARGEST_BODY, too_large: str = _TOO_LARGE) -> bytearray:
    if int(request.headers.get("content-length", 0)) > largest:
        raise HTTPException(413, too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise HTTPException(413, too_large)
    except TimeoutError:
        raise HTTPException(408, f"A request's body must arrive within {SLOWEST_BODY} seconds.") from None
    except ClientDisconnect:
        raise HTTPException(400, "The body was cut short.") from None
    return body


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        if not (level := [item for outer in level if isinstance(outer, dict | list) for item in _items(outer)]):
            return
    if any(isinstance(item, dict | list) for item in level):
        raise HTTPException(400, _TOO_DEEP)


def _items(container: dict[str, Any] | list[Any]) -> Any:
    return container.values() if isinstance(container, dict) else container
