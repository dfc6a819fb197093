"""The tool that lists marks and their fields."""

import json
import math
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from sable.commands.command import counted
from sable.document.mark import Mark
from sable.document.names import name_key
from sable.document.painter import Kind
from sable.document.painting import Painting
from sable.document.settings import MAX_BATCH, MAX_MARKS, MarkIds, Name, Record, Region
from sable.geometry.path import flatten
from sable.media.medium import parts_of
from sable.media.wetness import wet_marks
from sable.session.describing import ids_of, listed, named
from sable.tools.sheet import sheet_as_data, sheet_in_words
from sable.tools.tool import Context, Reply, tool
from sable.tools.wet_summary import box_of

_ALWAYS_GIVEN = ("path", "fill", "brush", "pigment", "water", "pressure", "opacity", "note")
_BOOKKEEPING = ("number", "order", "painter", "revised_by", "skipped", "leads", "peeled_before")
_PAGE_CHARACTERS = 5_000
"""Marks come twice, as text and as data, and the whole result should stay under 15,000."""
_LONGEST_PATH = 1_200
_LIMIT = Meta(ge=1, le=MAX_BATCH, description="If omitted, as many as make a short reply.")
MOST_IDS = 100
"""How many of a selection's ids a reply gives."""


class Filter(Record, frozen=True):
    ids: MarkIds | None = None
    author: Annotated[Kind, Meta(description="human is the person.")] | None = None
    layer: Annotated[Name, Meta(description="A layer's id or name.")] | None = None
    pigment: Annotated[Name, Meta(description="Marks with this tube in their mixture.")] | None = None
    note: Annotated[Name, Meta(description="Marks whose note holds this text.")] | None = None
    region: Annotated[Region | None, Meta(description="Marks whose box meets this rectangle.")] = None

    def marks(self, context: Context) -> list[Mark]:
        painting = context.painting
        layer = self.layer and painting.sheet.layer(self.layer).id
        tubes = parts_of(context.medium.pigment(self.pigment, "pigment")) if self.pigment else {}
        return [
            mark
            for mark in (painting.pick(self.ids) if self.ids else painting.marks.values())
            if self.author in (None, painting.painter(mark.painter).kind)
            and layer in (None, mark.layer)
            and (not tubes or tubes.keys() <= parts_of(mark.pigment).keys())
            and (not self.note or name_key(self.note) in name_key(mark.note))
            and (not self.region or self.region.box & box_of(mark, painting))
        ]


class Read(Filter, frozen=True):
    offset: Annotated[int, Meta(ge=0, le=MAX_MARKS, description="How many matching marks to skip.")] = 0
    limit: Annotated[int, _LIMIT] | None = None


@tool(read_only=True, quotes_painters=True)
def read_painting(context: Context, read: Read) -> Reply:
    """List the marks that match every filter given, oldest first, with their ids, authors and fields, a
    page at a time. Also gives the sheet's size and layers, and what is selected.
    """
    marks, selection = read.marks(context), context.session.latest_selection()
    reference = context.session.workspace.reference
    lines, strokes = page(context, marks[read.offset :], read.limit, whole=bool(read.ids or read.limit))
    end = read.offset + len(strokes)
    more = f" For more, pass offset: {end}." if end < len(marks) else ""
    heading = [
        sheet_in_words(context.sheet),
        f"Selected: {named(selection) or 'nothing'}. There is {'a' if reference else 'no'} reference.",
        f"{len(strokes)} of {counted(len(marks))}.{more}",
    ]
    data = {"sheet": sheet_as_data(context.sheet), "selection": ids_of(selection[:MOST_IDS])}
    return Reply("\n".join(heading + lines), {**data, "total": len(marks), "strokes": strokes})


def page(
    context: Context, marks: Sequence[Mark], limit: int | None, *, whole: bool
) -> tuple[list[str], list[dict[str, Any]]]:
    """The first marks as lines and as data. Unless they are wanted `whole`, long paths are left out."""
    wet, room = wet_marks(painting := context.painting), _PAGE_CHARACTERS
    lines, strokes = list[str](), list[dict[str, Any]]()
    for mark in marks[: limit or MAX_BATCH]:
        stroke = _as_data(mark, painting, wet[mark].dry_in_s if mark in wet else 0)
        if not whole and len(mark.path) > _LONGEST_PATH:
            del stroke["path"]
        line = json.dumps(stroke, ensure_ascii=False, separators=(",", ":"))
        room -= len(line)
        if room < 0 and strokes and not limit:
            break
        lines.append(line)
        strokes.append(stroke)
    if cut := [stroke["id"] for stroke in strokes if "path" not in stroke]:
        lines.append(f"Long paths are left out of {listed(cut)}. read_painting gives them if you pass ids.")
    return lines, strokes


def _as_data(mark: Mark, painting: Painting, wet_s: float) -> dict[str, Any]:
    data = {"id": mark.id} | {name: getattr(mark, name) for name in _ALWAYS_GIVEN} | msgspec.to_builtins(mark)
    data |= {
        "author": painting.painter(mark.painter).kind,
        "time": round(mark.layer_time, 2),
        "box": list(flatten(mark.path).box),
        "wet_s": math.ceil(wet_s),
    }
    if mark.mask:
        data["peeled"] = mark.peeled_before is not None
    return {name: value for name, value in data.items() if name not in _BOOKKEEPING}
