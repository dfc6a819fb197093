"""A painting as sections of like values, which deflate far better than one mark after another."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from sable.commands.marks import default_seed
from sable.document.duet import Duet
from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.parsing import decode, read, read_decoded
from sable.document.settings import MAX_MARKS, Record
from sable.document.sheet import Sheet
from sable.storage.links import paths

_Marks = Annotated[tuple[Mark, ...], Meta(max_length=MAX_MARKS)]
_RUNS = ("water", None), ("pressure", None), ("opacity", None), ("time", "time")


class _Head(Record, frozen=True):
    sheet: Sheet
    count: Annotated[int, Meta(ge=0, le=MAX_MARKS)]
    duet: Duet | None = None


class _Body(Record, frozen=True):
    marks: _Marks


def to_sections(painting: Painting, duet: Duet | None) -> list[bytes]:
    """A line of JSON for the head and for each field in use, an empty line, and the paths' numbers."""
    rows = [msgspec.to_builtins(mark) for mark in painting.marks.values()]
    numbers: list[int] = []
    guess = _Guess(painting.sheet)
    for row in rows:
        guess.take_out(row)
        row["path"], more = paths.taken_apart(row["path"])
        numbers += more
    used = [name for name in Mark.__struct_fields__ if any(name in row for row in rows)]
    columns = [[name, *(row.get(name) for row in rows)] for name in used]
    head = _Head(sheet=painting.sheet, count=len(rows), duet=duet)
    return [
        *(msgspec.json.encode(line) + b"\n" for line in (head, *columns)),
        b"\n" + paths.to_bytes(numbers),
    ]


def from_sections(data: bytes, first: int | None = None) -> tuple[Sheet, tuple[Mark, ...], Duet | None]:
    """Data of another shape raises ValueError, TypeError or KeyError, and a bad value a Refusal."""
    text, packed = data.split(b"\n\n", 1)
    top, *lines = text.decode().split("\n", len(Mark.__struct_fields__))
    head = read(decode(top, "its head"), _Head)
    rows: list[dict[str, Any]] = [{} for _ in range(head.count)[:first]]
    for line in lines:
        name, *column = decode(line, "a column")
        for row, value in zip(rows, column[:first], strict=True):
            if value is not None:
                row[name] = value
    numbers, guess = paths.from_bytes(packed), _Guess(head.sheet)
    for row in rows:
        row["path"] = paths.put_together(row["path"], numbers)
        guess.put_back(row)
    return head.sheet, read_decoded({"marks": rows}, _Body).marks, head.duet and head.duet.checked()


class _Guess:
    """Swaps the fields of mark after mark for their distance from what the marks before it suggest."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._number = sheet, 0
        self._hundredths: dict[object, int] = {}

    def take_out(self, row: dict[str, Any]) -> None:
        row["number"], self._number = row["number"] - self._number, row["number"]
        row["seed"] -= default_seed(self._sheet, self._number)
        for name, key in self._in_hundredths(row):
            whole = round(row[name] * 100)
            if whole / 100 == row[name]:
                row[name] = whole - self._hundredths.get(key, 0)
                self._remember(key, whole)
            else:
                row[name] = float(row[name])

    def put_back(self, row: dict[str, Any]) -> None:
        row["number"] = self._number = row["number"] + self._number
        row["seed"] += default_seed(self._sheet, self._number)
        for name, key in self._in_hundredths(row):
            if isinstance(row[name], int):
                whole = row[name] + self._hundredths.get(key, 0)
                row[name] = whole / 100
                self._remember(key, whole)

    @staticmethod
    def _in_hundredths(row: dict[str, Any]) -> list[tuple[str, object]]:
        """Each such field, and which run of values it continues. A share continues none."""
        return [run for run in (*_RUNS, ("skipped", ("skipped", row["layer"]))) if run[0] in row]

    def _remember(self, key: object, whole: int) -> None:
        if key:
            self._hundredths[key] = whole
