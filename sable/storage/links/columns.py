"""A painting as sections of like values, which deflate far better than one mark after another."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sable.commands.marks import default_seed
from sable.document.mark import Mark
from sable.document.order import ORDER_GAP
from sable.document.painting import Painting, number_after
from sable.document.parsing import decode, read
from sable.document.settings import MAX_MARKS, Record, Seed, canonical
from sable.storage.links import paths

_RUNS = ("water", None), ("pressure", None), ("opacity", None), ("time", "time")
_Count = Annotated[int, Meta(ge=0, le=MAX_MARKS)]


class _Counts(Record, frozen=True):
    count: _Count
    outlines: _Count = 0
    seed: Seed = 1


def to_sections(painting: Painting) -> list[bytes]:
    """A line of JSON for the head and for each field in use, an empty line, and the paths' numbers."""
    marks, ledger = (
        [*painting.marks.values(), *painting.outlines.values()],
        replace(painting.ledger, predates_effort_limit=False),
    )
    rows, numbers, guess = canonical(marks), list[int](), _Guess(painting.sheet.seed)
    for row in rows:
        guess.take_out(row)
        row["path"], more = paths.taken_apart(row["path"])
        numbers += more
    used = [name for name in Mark.__struct_fields__ if any(name in row for row in rows)]
    columns = [[name, *(row.get(name) for row in rows)] for name in used]
    follows = ledger.next_number <= max(map(number_after, marks), default=1)
    head = {"sheet": canonical(painting.sheet), "count": len(painting.marks)}
    if painting.outlines:
        head["outlines"] = len(painting.outlines)
    if stored_ledger := canonical(replace(ledger, next_number=1) if follows else ledger):
        head["ledger"] = stored_ledger
    lines = [msgspec.json.encode(line) + b"\n" for line in (head, *columns)]
    return [*lines, b"\n" + paths.to_bytes(numbers)]


def from_sections(data: bytes, first: int | None = None) -> dict[str, Any]:
    """A stored painting as JSON data. Bytes of another shape raise ValueError, TypeError or KeyError."""
    text, packed = data.split(b"\n\n", 1)
    top, *lines = text.decode().split("\n", len(Mark.__struct_fields__))
    head: dict[str, Any] = decode(top, "its head")
    counts = {name: head.pop(name, None) for name in ("count", "outlines")}
    counts["seed"] = head["sheet"].get("seed")
    count, outlines, seed = msgspec.structs.astuple(read(counts, _Counts))
    rows: list[dict[str, Any]] = [{} for _ in range(count + outlines)[:first]]
    for line in lines:
        name, *column = decode(line, "a column")
        for row, value in zip(rows, column[:first], strict=True):
            if value is not None:
                row[name] = value
    numbers, guess = paths.from_bytes(packed), _Guess(seed)
    for row in rows:
        row["path"] = paths.put_together(row["path"], numbers)
        guess.put_back(row)
    return head | {"marks": rows[:count]} | ({"outlines": rows[count:]} if outlines else {})


class _Guess:
    """Swaps the fields of mark after mark for their distance from what the marks before it suggest."""

    def __init__(self, sheet_seed: int) -> None:
        self._sheet_seed, self._number = sheet_seed, 0
        self._hundredths: dict[object, int] = {}

    def take_out(self, row: dict[str, Any]) -> None:
        row["number"], self._number = row["number"] - self._number, row["number"]
        if row["order"] == self._number * ORDER_GAP:
            del row["order"]
        row["seed"] -= default_seed(self._sheet_seed, self._number)
        for name, key in self._in_hundredths(row):
            whole = round(row[name] * 100)
            if whole / 100 == row[name]:
                row[name] = whole - self._hundredths.get(key, 0)
                self._remember(key, whole)
            else:
                row[name] = float(row[name])

    def put_back(self, row: dict[str, Any]) -> None:
        row["number"] = self._number = row["number"] + self._number
        row.setdefault("order", self._number * ORDER_GAP)
        row["seed"] += default_seed(self._sheet_seed, self._number)
        for name, key in self._in_hundredths(row):
            if isinstance(row[name], int):
                whole = row[name] + self._hundredths.get(key, 0)
                row[name] = whole / 100
                self._remember(key, whole)

    @staticmethod
    def _in_hundredths(row: dict[str, Any]) -> list[tuple[str, object]]:
        """Each field stored in hundredths, and the run of values that it continues. Shares have none."""
        return [run for run in (*_RUNS, ("skipped", ("skipped", row["layer"]))) if run[0] in row]

    def _remember(self, key: object, whole: int) -> None:
        if key:
            self._hundredths[key] = whole
