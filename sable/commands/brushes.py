"""Brushes that are kept by name, and stay dirty."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from sable.commands.checks import checked_brush
from sable.commands.command import Command
from sable.document.mark import WATER, Mark
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.document.settings import MAX_KEPT, BrushName, Name, Opacity, PigmentName, Water, Width
from sable.document.sheet import KeptBrush, Sheet
from sable.geometry.crossing import share_over
from sable.media import medium_of
from sable.media.medium import MAX_TUBES, mixture, parts_of
from sable.media.wetness import wetness

_LEFT_OVER = 0.25
"""The share of a reloaded brush's colour that is what it held before."""
_MOST_PICKED_UP = 0.4
"""The share of its colour that a brush picks up when dragged all the way through fresh, strong paint."""
_DEEPEST = 8
"""How many wet marks a brush picks paint up from."""


class KeepBrush(Command, frozen=True):
    name: Name
    pigment: PigmentName | None = None
    brush: BrushName | None = None
    width: Width | None = None
    water: Water | None = None
    opacity: Opacity | None = None
    rinse: bool = False
    discard: bool = False

    def label(self) -> str:
        return f"{'put away' if self.discard else 'rinse' if self.rinse else 'load'} a kept brush"

    def apply(self, painting: Painting, painter: str) -> Painting:
        sheet = painting.sheet
        must_exist = self.discard or (self.rinse and not self.pigment)
        old = sheet.kept(self.name, "name") if must_exist else sheet.keeps(self.name)
        if old is None and len(sheet.brushes) == MAX_KEPT:
            raise Refusal(f"name is {shown(self.name)}, but {MAX_KEPT} brushes are kept; discard one first.")
        if not self.name.strip():
            raise Refusal(f"name is {shown(self.name)}; use a name that is not blank.")
        given = {key: value for key, value in self.given().items() if key in KeptBrush.__struct_fields__}
        order = sheet.brushes[-1].order + 1 if sheet.brushes else 0
        base = old or KeptBrush(name=self.name.strip(), order=order)
        base = replace(base, pigment=WATER) if self.rinse else base
        new = checked_brush(replace(base, **given | {"name": base.name}), sheet, "")
        if self.pigment:
            new = replace(new, pigment=reloaded(base.pigment, new.pigment))
        brushes = with_brush(sheet, base.name, None if self.discard else new).brushes
        return painting.with_sheet(brushes=brushes)


def with_brush(sheet: Sheet, name: str, brush: KeptBrush | None) -> Sheet:
    by_name = {each.name: each for each in sheet.brushes} | {name: brush}
    return replace(sheet, brushes=tuple(filter(None, by_name.values())))


def reloaded(held: str, pigment: str) -> str:
    return pigment if held in (WATER, pigment) else _mixed([(pigment, 1 - _LEFT_OVER), (held, _LEFT_OVER)])


def carried_on(mark: Mark, earlier: Iterable[Mark], sheet: Sheet) -> str:
    """What a brush holds after making a mark over those already on the sheet, given from the top down."""
    medium, met = medium_of(sheet), list[tuple[str, float]]()
    since = mark.layer_time - medium.longest_drying_s
    for other in earlier:
        if other.layer != mark.layer or other.layer_time <= since or not other.colours or other.spatter:
            continue
        if wet := wetness(other, mark.layer_time, medium.drying_s(other)).share:
            widths = sum(0 if m.fill else medium.width_of(m) for m in (mark, other))
            if crossed := share_over(mark.path, other.path, widths / 2, filled=other.fill):
                met.append((other.pigment, crossed * wet * other.opacity**0.5))
            if len(met) == _DEEPEST:
                break
    if not (total := sum(weight for _, weight in met)):
        return mark.pigment
    taken = _MOST_PICKED_UP * min(total, 1)
    picked_up = [(pigment, taken * weight / total) for pigment, weight in met]
    return _mixed([(mark.pigment, 1 - taken), *picked_up])


def _mixed(shares: Iterable[tuple[str, float]]) -> str:
    """A mixture of pigments by their shares, in whole parts of about a hundred."""
    tubes = Counter[str]()
    for pigment, share in shares:
        parts = parts_of(pigment)
        tubes.update({tube: round(100 * share * n / sum(parts.values())) for tube, n in parts.items()})
    return mixture({tube: n for tube, n in tubes.most_common(MAX_TUBES) if n})
