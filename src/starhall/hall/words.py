"""Lengths of time, in words."""

from starhall.hall.affairs import DAY, HOUR, Pace


def span(seconds: float) -> str:
    """In the largest unit that it fills twice, or exactly."""
    units = (("day", DAY), ("hour", HOUR), ("minute", 60))
    fitting = ((unit, size) for unit, size in units if seconds >= 2 * size or seconds == size)
    unit, size = next(fitting, ("second", 1))
    count = round(seconds / size)
    return f"{count} {unit}{'s' * (count != 1)}"


def described(pace: Pace) -> str:
    if not pace.seconds:
        return "no clock"
    return f"{span(pace.seconds)} a turn" + (f", and {span(pace.grace)} of grace" if pace.grace else "")
