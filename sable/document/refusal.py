"""The one way to say no to a painter."""

import difflib
import json
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


class Refusal(Exception):
    """Input that was not accepted. The message names the place, the value and what would be."""


def shown(value: object) -> str:
    """A value as it appears in a refusal: JSON, cut short."""
    text = ""
    # Piece by piece, so that a huge, deep or circular value costs no more than its beginning.
    for piece in json.JSONEncoder(
        ensure_ascii=False, check_circular=False, skipkeys=True, default=repr
    ).iterencode(value):
        text += piece
        if len(text) > 60:
            text = text[:57] + "..."
            break
    return text.encode(errors="backslashreplace").decode()


def plain(name: str) -> str:
    """A name without the case, spaces, punctuation and spelling on which writers differ."""
    return re.sub(r"[\W_]", "", name.casefold()).replace("color", "colour").replace("gray", "grey")


def nearest(name: str, names: Iterable[str]) -> str:
    """' Did you mean ...?', or nothing when no name is close."""
    spellings = {plain(known): known for known in names}
    close = difflib.get_close_matches(plain(name[:80]), spellings, n=1)
    return f" Did you mean {shown(spellings[close[0]])}?" if close else ""


def choose(place: str, name: str, choices: Mapping[str, T]) -> T:
    """The choice that a painter means by `name`, however it is capitalised or spaced."""
    if name in choices:
        return choices[name]
    for known, choice in choices.items():
        if plain(known) == plain(name):
            return choice
    raise Refusal(f"{place} is {shown(name)}; use one of {', '.join(choices)}.{nearest(name, choices)}")
