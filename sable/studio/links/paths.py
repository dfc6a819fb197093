"""Path data as a skeleton and a run of small whole numbers, which give back the very same text."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from sable.document.settings import MAX_PATH

# Only a number that would be written the same way again is taken out. The rest stays in the skeleton.
_NUMBER = re.compile(r"-?(?:[1-9][0-9]{0,5}(?:\.[0-9]{0,2}[1-9])?|0\.[0-9]{0,2}[1-9])|0")


def taken_apart(path: str) -> tuple[str, list[int]]:
    """The skeleton is a count of decimal places, then the path with # for each number.

    Each number is given as its distance from a guess, with 0, -1, 1, -2 and so on written 0, 1, 2, 3.
    """
    words, gaps = _NUMBER.findall(path), _NUMBER.split(path)
    places = max((len(word.partition(".")[2]) for word in words), default=0)
    whole = [round(float(word) * 10**places) for word in words]
    misses = (now - _guess(whole, i, gaps) for i, now in enumerate(whole))
    return f"{places}{'#'.join(gaps)}", [2 * miss if miss >= 0 else -2 * miss - 1 for miss in misses]


def put_together(skeleton: str, numbers: Iterator[int]) -> str:
    """Takes as many numbers as it needs. Raises ValueError if they and the skeleton do not fit."""
    if len(skeleton) > MAX_PATH + 1:
        raise ValueError
    places, gaps, whole = int(skeleton[:1]), skeleton[1:].split("#"), list[int]()
    for i, number in enumerate(islice(numbers, len(gaps) - 1)):
        whole.append(_guess(whole, i, gaps) + (-(number + 1) // 2 if number % 2 else number // 2))
    words = (f"{n / 10**places:.3f}".rstrip("0").rstrip(".") for n in whole)
    return gaps[0] + "".join(word + gap for word, gap in zip(words, gaps[1:], strict=True))


def _guess(whole: list[int], i: int, gaps: list[str]) -> int:
    """The same coordinate of the point before, or along a run of curves, the last step taken again."""
    x = i - i % 2
    smooth_join = x >= 8 and "C" in gaps[x] and "C" in gaps[x - 6]
    if smooth_join or (x >= 4 and "C" in gaps[x - 2]) or (x >= 6 and "C" in gaps[x - 4]):
        return 2 * whole[i - 2] - whole[i - 4]
    return whole[i - 2] if i >= 2 else 0


def to_bytes(numbers: Iterable[int]) -> bytes:
    """As unsigned LEB128."""
    data = bytearray()
    for number in numbers:
        rest = number
        while rest > 127:
            data.append(rest & 127 | 128)
            rest >>= 7
        data.append(rest)
    return bytes(data)


def from_bytes(data: bytes) -> Iterator[int]:
    for found in re.finditer(rb"[\x80-\xff]{0,5}[\x00-\x7f]", data):
        yield sum((byte & 127) << 7 * i for i, byte in enumerate(found[0]))
