"""Path data as a skeleton and a run of small whole numbers, which give back the very same text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sable.document.settings import MAX_STORED_PATH

# Only a number that would be written the same way again is taken out. The rest stays in the skeleton.
_NUMBER = re.compile(r"-?(?:[1-9][0-9]{0,5}(?:\.[0-9]{0,2}[1-9])?|0\.[0-9]{0,2}[1-9])|0")
_MOST_BITS = 35


def taken_apart(path: str) -> tuple[str, list[int]]:
    """The skeleton is a count of decimal places, then the path with # for each number.

    Each number is given as its distance from a guess, with 0, -1, 1, -2 and so on written 0, 1, 2, 3.
    """
    words, gaps = _NUMBER.findall(path), _NUMBER.split(path)
    places = max((len(word.partition(".")[2]) for word in words), default=0)
    whole = [round(float(word) * 10**places) for word in words]
    skeleton, known = "#".join(gaps), [0, 0, *whole]
    misses = (
        now - (2 * known[i] - known[i - 2] if onward else known[i])
        for i, (now, onward) in enumerate(zip(whole, _onward(skeleton), strict=False))
    )
    return f"{places}{skeleton}", [2 * miss if miss >= 0 else -2 * miss - 1 for miss in misses]


def put_together(skeleton: str, numbers: Iterator[int]) -> str:
    """The path for a skeleton, from as many numbers as it needs. Raises ValueError on a misfit."""
    if len(skeleton) > MAX_STORED_PATH + 1:
        raise ValueError
    unit, shape, known = 10 ** int(skeleton[:1]), skeleton[1:], [0, 0]
    for onward, number in zip(_onward(shape), numbers, strict=False):
        guess = 2 * known[-2] - known[-4] if onward else known[-2]
        known.append(guess + (~(number >> 1) if number & 1 else number >> 1))
    if len(known) - 2 != shape.count("#"):
        raise ValueError
    return shape.replace("%", "%%").replace("#", "%.12g") % tuple([whole / unit for whole in known[2:]])


@lru_cache(maxsize=64)
def _onward(shape: str) -> list[bool]:
    """For each number, how it is guessed: as the same coordinate of the point before, or if true, along
    a run of curves, as the last step taken again.
    """
    curve = ["C" in gap for gap in shape.split("#")]
    return [
        (x >= 8 and curve[x] and curve[x - 6]) or (x >= 4 and curve[x - 2]) or (x >= 6 and curve[x - 4])
        for i in range(len(curve) - 1)
        for x in [i - i % 2]
    ]


def to_bytes(numbers: Iterable[int]) -> bytes:
    """The numbers as unsigned LEB128."""
    data = bytearray()
    for number in numbers:
        rest = number
        while rest > 127:
            data.append(rest & 127 | 128)
            rest >>= 7
        data.append(rest)
    return bytes(data)


def from_bytes(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 127) << shift
        if byte < 128:
            yield number
            number = shift = 0
        elif (shift := shift + 7) > _MOST_BITS:
            raise ValueError
