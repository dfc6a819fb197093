"""The exception for input that is not accepted, and the matching of names as painters spell them."""

import difflib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


class Refusal(Exception):
    """Input that was not accepted. The message names the place, the value and what would be."""


def shown(value: object) -> str:
    """A value as it appears in a refusal: JSON, cut short."""
    encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False, skipkeys=True, default=repr)
    text = ""
    # Piece by piece, so that a huge, deep or circular value costs no more than its beginning.
    for piece in encoder.iterencode(value):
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


def spelling(place: str, name: str, names: Collection[str]) -> str:
    """The name that a painter means, however it is capitalised or spaced."""
    if name in names:
        return name
    for known in names:
        if plain(known) == plain(name):
            return known
    raise Refusal(f"{place} is {shown(name)}; use one of {', '.join(names)}.{nearest(name, names)}")


def choose(place: str, name: str, choices: Mapping[str, T]) -> T:
    return choices[spelling(place, name, choices)]
