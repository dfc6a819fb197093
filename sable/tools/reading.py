"""The tool that reads the marks back."""

import json
import math
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from sable.document.mark import Mark
from sable.document.settings import MAX_BATCH, MAX_MARKS, Author, MarkIds, Name, Record
from sable.geometry.path import flatten
from sable.studio.commands.command import counted
from sable.studio.easel import Easel
from sable.tools.table import sheet_as_data, sheet_in_words
from sable.tools.tool import Reply, tool

_ALWAYS_GIVEN = ("path", "fill", "brush", "pigment", "water", "pressure", "opacity", "note")
_BOOKKEEPING = ("number", "skipped", "outlines", "peeled_before")


class Read(Record, frozen=True):
    ids: MarkIds | None = None
    author: Annotated[Author, Meta(description="human is the person.")] | None = None
    layer: Annotated[Name, Meta(description="A layer's id or name.")] | None = None
    offset: Annotated[int, Meta(ge=0, le=MAX_MARKS, description="How many matching marks to skip.")] = 0
    limit: Annotated[int, Meta(ge=1, le=MAX_BATCH)] = 20


@tool(read_only=True, quotes_painters=True)
def read_painting(easel: Easel, read: Read) -> Reply:
    """List the marks, oldest first, with their ids, authors and every field, a page at a time. Also
    gives the sheet's size, its layers and the tubes of paint.
    """
    painting, wet = easel.painting, easel.wet_marks()
    sheet = painting.sheet
    layer = read.layer and sheet.layer(read.layer).id
    marks = [
        mark
        for mark in (painting.pick(read.ids) if read.ids else painting.marks.values())
        if read.author in (None, mark.author) and layer in (None, mark.layer)
    ]
    page = marks[read.offset : read.offset + read.limit]
    strokes = [_as_data(mark, wet.get(mark, 0)) for mark in page]
    end = read.offset + len(page)
    more = f" For more, pass offset: {end}." if end < len(marks) else ""
    lines = [
        sheet_in_words(sheet),
        f"Tubes: {', '.join(easel.medium.pigments)}.",
        f"{len(page)} of {counted(len(marks))}.{more}",
        *(json.dumps(stroke, ensure_ascii=False, separators=(",", ":")) for stroke in strokes),
    ]
    return Reply("\n".join(lines), {"sheet": sheet_as_data(sheet), "total": len(marks), "strokes": strokes})


def _as_data(mark: Mark, wet_s: float) -> dict[str, Any]:
    data = {"id": mark.id} | {name: getattr(mark, name) for name in _ALWAYS_GIVEN} | msgspec.to_builtins(mark)
    data |= {
        "time": round(mark.layer_time, 2),
        "box": list(flatten(mark.path).box),
        "wet_s": math.ceil(wet_s),
    }
    if mark.mask:
        data["peeled"] = mark.peeled_before is not None
    return {name: value for name, value in data.items() if name not in _BOOKKEEPING}
