"""The server's log, on stderr."""

import logging
from typing import Literal

Level = Literal["debug", "info", "warning", "error"]
Format = Literal["text", "json"]

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class _Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        fields = (f"{name}={value}" for name, value in vars(record).items() if name not in _STANDARD)
        return " ".join((super().formatMessage(record), *fields))


def configure(level: Level, form: Format) -> None:
    from pythonjsonlogger.json import JsonFormatter

    handler = logging.StreamHandler()
    as_json = JsonFormatter(["levelname", "name", "message"], timestamp=True, rename_fields={"levelname": "level"})
    handler.setFormatter(as_json if form == "json" else _Text("%(asctime)s %(levelname)s %(message)s"))
    # Below warnings, libraries log addresses and statements, which may hold secrets.
    logging.basicConfig(level=logging.ERROR if level == "error" else logging.WARNING, handlers=[handler])
    logging.getLogger("starhall").setLevel(level.upper())
