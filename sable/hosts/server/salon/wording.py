"""Counts and lengths of time, in the words that a person would use."""

import math


def counted(count: int, one: str, many: str | None = None) -> str:
    """A number with its noun, such as "1 painting" or "5 tries"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def time_to_wait(seconds: float) -> str:
    """A wait, rounded up so that whoever waits that long is not refused again."""
    minutes = math.ceil(seconds / 60)
    if minutes <= 1:
        return "a few seconds" if seconds <= 5 else "a minute"
    if minutes < 60:
        return f"{minutes} minutes"
    return "an hour" if minutes == 60 else f"{math.ceil(minutes / 60)} hours"


def time_taken(seconds: int) -> str:
    """A length of time in its largest unit and the next, such as "2 hours 5 minutes"."""
    parts: list[tuple[int, str]] = []
    for unit, length_s in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length_s)
        if count or parts:
            parts.append((count, unit))
    return " ".join(counted(count, unit) for count, unit in parts[:2] if count) or "under a second"
