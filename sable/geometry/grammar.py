"""The SVG path grammar (SVG 1.1, section 8.3.9), read to the end or refused at an offset."""

import re

MAX_NUMBER = 1e6

_SPACE = re.compile(r"\s*")
_SEPARATOR = re.compile(r"\s*(,?)\s*")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_FLAG = re.compile(r"[01]")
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


class PathError(ValueError):
    """Path data that cannot be painted. The message completes the sentence "The path ..."."""


def respell(data: str) -> str:
    """Check path data, and return it with single spaces between its tokens and no negative radii."""
    at = _skip_space(data, 0)
    if at == len(data):
        raise PathError('is empty; start with M and a point, as in "M 100 100 L 300 120"')
    if data[at] not in "Mm":
        raise _expected("M, which every path starts with", data, at)
    tokens: list[str] = []
    while at < len(data):
        command = data[at]
        if command not in _ARGUMENTS:
            raise _expected("a command (M L H V C S Q T A Z)", data, at)
        tokens.append(command)
        at = _skip_space(data, at + 1)
        more = bool(_ARGUMENTS[command])
        while more:
            for name in _ARGUMENTS[command]:
                token, at, after_comma = _argument(data, at, command, name)
                tokens.append(token)
            more = after_comma or bool(_NUMBER.match(data, at))
            if data[at : at + 1] in _ARGUMENTS:  # Browsers allow a comma before the next command.
                more = False
    return " ".join(tokens)


def _argument(data: str, at: int, command: str, name: str) -> tuple[str, int, bool]:
    """One argument, the offset of whatever follows it, and whether a comma came between."""
    is_flag = name in ("large-arc", "sweep")
    found = (_FLAG if is_flag else _NUMBER).match(data, at)
    if not found:
        raise _expected(f"{'0 or 1' if is_flag else 'a number'} for the {name} of {command}", data, at)
    token = found[0]
    if abs(float(token)) > MAX_NUMBER:
        raise _expected(f"a number within ±{MAX_NUMBER:,.0f}", data, at)
    gap = _SEPARATOR.match(data, found.end())
    assert gap
    return token.lstrip("-") if name in ("rx", "ry") else token, gap.end(), bool(gap[1])


def _skip_space(data: str, at: int) -> int:
    space = _SPACE.match(data, at)
    assert space
    return space.end()


def _expected(what: str, data: str, at: int) -> PathError:
    rest = data[at : at + 16]
    found = f"found {rest!r}" if rest else "the path ends there"
    hint = "; a path cannot hold comments" if rest.startswith(("/*", "//", "--", "<!--", "# ")) else ""
    return PathError(f"fails at offset {at}: expected {what}, but {found}{hint}")
