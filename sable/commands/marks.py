"""Commands that lay, revise and remove marks."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from sable.commands.brushes import carried_on, reloaded, with_brush
from sable.commands.checks import checked
from sable.commands.command import Command, counted
from sable.document.mark import MAX_LIMITS, Mark, Stroke
from sable.document.order import ORDER_GAP
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.document.settings import (
    MAX_BATCH,
    Board,
    Gesture,
    Grade,
    MarkIds,
    Name,
    Record,
    Seconds,
    Spatter,
    by_medium,
    in_part,
)
from sable.document.sheet import KEPT_SETTINGS
from sable.media import medium_of

LAYING_S = 0.5
"""What one mark adds to its layer's clock."""

_STROKE_FIELDS = msgspec.structs.fields(Stroke)
_TOOL = Meta(
    description="A brush kept with set_brush. It gives its brush, width, water and opacity unless the mark "
    "does, and whatever colour it holds. A pigment here reloads it."
)


class TimedStroke(Stroke, frozen=True, kw_only=True):
    wait: Annotated[Seconds, Meta(description="Seconds that pass on its layer before this mark lands.")] = 0
    tool: Annotated[Name, _TOOL] | None = None


_FROM_THE_TOOL = {f.name: f for f in _STROKE_FIELDS if f.name in KEPT_SETTINGS}

if TYPE_CHECKING:
    _AskedStroke = TimedStroke
else:
    # What is left out must be told from what is given at its default, since a kept brush fills it in.
    _optional = [
        (name, Annotated[f.type, Meta(extra_json_schema={"default": f.default})] | None, None)
        for name, f in _FROM_THE_TOOL.items()
        if f.default is not None
    ]
    _AskedStroke = msgspec.defstruct("_AskedStroke", _optional, bases=(TimedStroke,), kw_only=True)


class Paint(Command, frozen=True):
    strokes: Annotated[tuple[_AskedStroke, ...], Meta(min_length=1, max_length=MAX_BATCH)]

    def label(self) -> str:
        return f"paint {counted(len(self.strokes))}"

    def apply(self, painting: Painting, painter: str) -> Painting:
        sheet, marks = painting.sheet, dict(painting.marks)
        skipped = {layer.id: layer.skipped for layer in sheet.layers}
        for i, stroke in enumerate(self.strokes):
            place, number, fields = f"strokes[{i}].", painting.ledger.next_number + i, asdict(stroke)
            layer = sheet.layer(stroke.layer, place + "layer").id
            if stroke.lift:  # A lift reaches through the layers, so its wait must pass on all of them.
                sheet = replace(sheet, clock=round(sheet.clock + stroke.wait, 2))
            else:
                skipped[layer] = round(skipped[layer] + stroke.wait, 2)
            del fields["wait"], fields["tool"]
            kept = sheet.kept(stroke.tool, place + "tool") if stroke.tool else None
            if kept and stroke.pigment:
                pigment = medium_of(sheet).pigment(stroke.pigment, place + "pigment")
                fields["pigment"] = reloaded(kept.pigment, pigment)
            for name, field in _FROM_THE_TOOL.items():
                if fields[name] is None:
                    fields[name] = getattr(kept, name) if kept else field.default
            fields["layer"] = layer
            fields["seed"] = default_seed(sheet.seed, number) if stroke.seed is None else stroke.seed
            mark = Mark(
                **fields,
                number=number,
                order=number * ORDER_GAP,
                painter=painter,
                time=sheet.clock,
                skipped=skipped[layer],
                leads=_leads(skipped) if stroke.lift else (),
                board=sheet.board if sheet.board.slope else None,
            )
            mark = with_shapes_named(checked(mark, sheet, place), Painting(sheet, marks), place)
            if kept:
                dirtied = replace(kept, pigment=carried_on(mark, reversed(marks.values()), sheet))
                sheet = with_brush(sheet, kept.name, dirtied)
            marks[mark.id] = mark
            skipped[layer] += LAYING_S
        layers = tuple(replace(layer, skipped=skipped[layer.id]) for layer in sheet.layers)
        ledger = replace(painting.ledger, next_number=number + 1)
        return Painting(replace(sheet, layers=layers), marks, painting.outlines, ledger)


def _leads(skipped: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    return tuple(sorted((layer, lead) for layer, lead in skipped.items() if lead))


def default_seed(sheet_seed: int, number: int) -> int:
    return (sheet_seed * 100_003 + number) % 2**31


def with_shapes_named(mark: Mark, painting: Painting, place: str) -> Mark:
    """The mark with `within` and `around` as plain ids: of marks, or of outlines that it already had."""
    if not (mark.within or mark.around):
        return mark
    kept = was.within + was.around if (was := painting.marks.get(mark.id)) else ()

    def find(name: str, place: str) -> list[str]:
        if back := re.fullmatch(r"-([1-9][0-9]*)", name.strip()):
            below = (other.id for other in reversed(painting.marks.values()) if other.order < mark.order)
            earlier = list(islice(below, min(int(back[1]), len(painting.marks))))
            if int(back[1]) > len(earlier):
                raise Refusal(f"{place} is {shown(name)}, but only {counted(len(earlier))} came before it.")
            return earlier[-1:]
        found = [name] if name in kept else [other.id for other in painting.named(name, place)]
        if found == [mark.id]:
            raise Refusal(f"{place} is {shown(name)}, the mark itself; name another mark.")
        return [key for key in found if key != mark.id]

    def all_of(field: str) -> tuple[str, ...]:
        names = enumerate(getattr(mark, field))
        ids = tuple(dict.fromkeys(key for i, name in names for key in find(name, f"{place}{field}[{i}]")))
        if len(ids) > MAX_LIMITS:
            raise Refusal(f"{place}{field} names {len(ids):,} marks; use at most {MAX_LIMITS}.")
        return ids

    return replace(mark, within=all_of("within"), around=all_of("around"))


_NESTED: dict[str, type[Record]] = {"gesture": Gesture, "grade": Grade, "spatter": Spatter, "board": Board}
"""Fields whose own fields can be revised one at a time."""

if TYPE_CHECKING:
    _AnyStrokeFields = Command
else:
    _fields = [(f.name, f.type | None, None) for f in _STROKE_FIELDS if f.name not in _NESTED]
    _fields += [(name, in_part(record, name), None) for name, record in _NESTED.items()]
    _AnyStrokeFields = msgspec.defstruct("_AnyStrokeFields", _fields, bases=(Command,), kw_only=True)

_Clearable = Literal[
    "width", "gesture", "grade", "charge", "spatter", "soft_toward", "softness", "handling", "angle",
    "within", "around",
]  # fmt: skip
_CLEAR = Meta(max_length=16, description="Fields to take off the marks, before any that are given are set.")


class Revision(_AnyStrokeFields, frozen=True, kw_only=True):
    peeled: Annotated[bool, by_medium("peeled")] | None = None
    clear: Annotated[tuple[_Clearable, ...], _CLEAR] = ()


class Revise(Revision, frozen=True, kw_only=True):
    ids: MarkIds

    def label(self) -> str:
        return f"revise {counted(len(self.ids))}"

    def apply(self, painting: Painting, painter: str) -> Painting:
        changes = {name: value for name, value in self.given().items() if name in Revision.__struct_fields__}
        del changes["clear"]
        changes = {f.name: f.default for f in _STROKE_FIELDS if f.name in self.clear} | changes
        if not changes:
            raise Refusal("No field to change was given; add one, such as pigment, water or path.")
        if changes.pop("peeled", None) is not None:
            changes["peeled_before"] = painting.next_order if self.peeled else None
        revised = [self._revised(mark, changes, painting) for mark in painting.pick(self.ids)]
        return painting.edited(put=revised)

    def _revised(self, mark: Mark, changes: Mapping[str, Any], painting: Painting) -> Mark:
        sheet = painting.sheet
        nested = {
            name: replace((name not in self.clear and getattr(mark, name)) or record(), **part.given())
            for name, record in _NESTED.items()
            if (part := changes.get(name))
        }
        new = with_shapes_named(checked(replace(mark, **{**changes, **nested}), sheet, ""), painting, "")
        if self.peeled is not None and not new.mask:
            raise Refusal(f"peeled was given for {mark.id}, which is not masking fluid; it needs mask: true.")
        if self.peeled and mark.peeled_before:
            new = replace(new, peeled_before=mark.peeled_before)
        if new.lift and not mark.lift:  # How each layer's clock stood is known from its last mark by then.
            earlier = (other for other in painting.marks.values() if other.order < mark.order)
            new = replace(new, leads=_leads({other.layer: other.skipped for other in earlier}))
        # On another layer's clock, the mark stays as wet as it was.
        ahead = sheet.layer(new.layer).skipped - sheet.layer(mark.layer).skipped
        return replace(new, skipped=round(mark.skipped + ahead, 2))


class Remove(Command, frozen=True):
    ids: MarkIds

    def label(self) -> str:
        return f"remove {counted(len(self.ids))}"

    def apply(self, painting: Painting, painter: str) -> Painting:
        return painting.edited(drop=[mark.id for mark in painting.pick(self.ids)])
