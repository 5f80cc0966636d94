"""The ways in which the hall says no. Each message is one line, fit to show."""


class NoSuchTable(LookupError):
    def __init__(self) -> None:
        super().__init__("There is no such table on this server.")


class UnknownToken(LookupError):
    def __init__(self) -> None:
        super().__init__("This server does not know that link. It may have been replaced by a newer one.")


class AlreadyClaimed(Exception):
    def __init__(self) -> None:
        super().__init__("Someone has already taken this seat, or the invitation was withdrawn.")


class StaleDecision(Exception):
    def __init__(self) -> None:
        super().__init__("That is not your current decision: the game has moved on. Nothing was changed.")


class NotKept(LookupError):
    """The table has no such sheet or report."""


class NotAllowed(Exception):
    """It is not this caller's to ask."""


class Declined(Exception):
    """A request at the desk that cannot be met as things stand."""


class TooMany(Exception):
    """A stated limit has been reached."""


class StoreError(Exception):
    """The database cannot be opened, read or written."""


class Overtaken(StoreError):
    def __init__(self) -> None:
        super().__init__("The table keeps being changed by another server. Try again.")
