"""The ways in which the hall says no. Each message is one line, fit to show."""


class NoSuchTable(LookupError):
    def __init__(self) -> None:
        super().__init__("There is no such table on this server.")


class UnknownToken(LookupError):
    def __init__(self) -> None:
        super().__init__("This server does not know that link.")


class AlreadyClaimed(Exception):
    def __init__(self) -> None:
        super().__init__("Someone has already taken this seat.")


class StaleDecision(Exception):
    def __init__(self) -> None:
        super().__init__("That is not your current decision: the game has moved on. Nothing was changed.")


class StoreError(Exception):
    """The database cannot be opened, read or written. Nothing was changed."""
