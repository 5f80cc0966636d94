"""JSON in and out, within stated limits."""

from typing import Any

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from starlette.requests import ClientDisconnect

LARGEST_BODY = 2**20
DEEPEST_NESTING = 32

_TOO_LARGE = f"A request's body is at most {LARGEST_BODY:,} bytes."
_TOO_DEEP = f"JSON may nest at most {DEEPEST_NESTING} deep."


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content)


def body_of(shape: Any) -> Any:
    """A dependency that gives the request's JSON as `shape`, whatever its Content-Type. No body counts as {}."""

    async def read(request: Request) -> Any:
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

    return Depends(read)


def described(shape: type[msgspec.Struct]) -> dict[str, Any]:
    """The OpenAPI description of a body that `body_of` reads."""
    schema = msgspec.json.schema_components([shape])[1][shape.__name__]
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


async def _bytes_of(request: Request) -> bytearray:
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        raise HTTPException(413, _TOO_LARGE)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                raise HTTPException(413, _TOO_LARGE)
    except ClientDisconnect:
        raise HTTPException(400, "The body was cut short.") from None
    return body


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [item for outer in level if isinstance(outer, dict | list) for item in _items(outer)]
    if any(isinstance(item, dict | list) for item in level):
        raise HTTPException(400, _TOO_DEEP)


def _items(container: dict[str, Any] | list[Any]) -> Any:
    return container.values() if isinstance(container, dict) else container
