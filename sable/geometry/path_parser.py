"""The SVG path grammar (SVG 1.1, section 8.3.9), read to the end or refused at an offset.

svg.path has a parser, but it accepts trailing junk, and in wasm it takes 0.2 ms over a short stroke.
"""

import re
from collections.abc import Iterator

MAX_NUMBER = 1e6

_ARGUMENTS = {
    "M": ("x", "y"),
    "L": ("x", "y"),
    "H": ("x",),
    "V": ("y",),
    "C": ("x1", "y1", "x2", "y2", "x", "y"),
    "S": ("x2", "y2", "x", "y"),
    "Q": ("x1", "y1", "x", "y"),
    "T": ("x", "y"),
    "A": ("rx", "ry", "rotation", "large-arc", "sweep", "x", "y"),
    "Z": (),
}
_ARGUMENTS |= {command.lower(): names for command, names in _ARGUMENTS.items()}
_FLAGS = ("large-arc", "sweep")
_NUMBER = r"(?>([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)\s*,?\s*)"
_FLAG = r"(?>([01])\s*,?\s*)"
_PATTERNS = {key: [_FLAG if n in _FLAGS else _NUMBER for n in names] for key, names in _ARGUMENTS.items()}
_WHOLE = {command: re.compile(r"\s*+" + "".join(patterns)) for command, patterns in _PATTERNS.items()}


class PathError(ValueError):
    """Path data that cannot be painted. The message completes the sentence "The path ..."."""


def commands(data: str) -> Iterator[tuple[str, list[float]]]:
    """Each command with one set of its arguments. A command that is implied is spelled out."""
    at, command = len(data) - len(data.lstrip()), ""
    if at == len(data):
        raise PathError('is empty; start with M and a point, as in "M 100 100 L 300 120"')
    if data[at] not in "Mm":
        raise _expected("M, which every path starts with", data, at)
    while at < len(data):
        if data[at] in _ARGUMENTS:
            command, at = data[at], at + 1
        elif command in "Zz" or not re.compile(_NUMBER).match(data, at):
            raise _expected("a command (M L H V C S Q T A Z)", data, at)
        elif command in "Mm":
            command = "L" if command == "M" else "l"
        found = _WHOLE[command].match(data, at)
        numbers = list(map(float, found.groups())) if found else []
        if not found or (numbers and max(map(abs, numbers)) > MAX_NUMBER):
            raise _bad_argument(command, data, at)
        yield command, numbers
        at = found.end()


def _bad_argument(command: str, data: str, at: int) -> PathError:
    at = len(data) - len(data[at:].lstrip())
    for name, pattern in zip(_ARGUMENTS[command], _PATTERNS[command], strict=True):
        found = re.compile(pattern).match(data, at)
        if not found:
            kind = "0 or 1" if name in _FLAGS else "a number"
            return _expected(f"{kind} for the {name} of {command}", data, at)
        if abs(float(found[1])) > MAX_NUMBER:
            break
        at = found.end()
    return _expected(f"a number within ±{MAX_NUMBER:,.0f}", data, at)


def _expected(what: str, data: str, at: int) -> PathError:
    rest = data[at : at + 16]
    found = f"found {rest!r}" if rest else "the path ends there"
    comment = rest.startswith(("/*", "//", "--", "<!--", "#", "(", ";"))
    hint = "; a path cannot hold comments, so put those in note" if comment else ""
    return PathError(f"fails at offset {at}: expected {what}, but {found}{hint}")
