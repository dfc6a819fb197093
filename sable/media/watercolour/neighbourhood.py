"""Which marks keep company with which, kept up to date as the painting changes."""

from collections.abc import Hashable
from copy import copy
from functools import reduce
from operator import attrgetter, or_

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.media.places import Places
from sable.media.watercolour.company import (
    FARTHEST_REACH,
    Company,
    Meeting,
    Rework,
    farthest_spread,
    meeting,
    reach,
    rework,
)
from sable.media.watercolour.drying import drying_s, openness
from sable.media.watercolour.footprint import footprints
from sable.media.watercolour.form import Ground, form_of
from sable.media.watercolour.shape import Shape, Stencil

_DEEPEST_POOL = 12
"""A mark mingles with the largest of the marks that it touches, until their boxes cover its own this
many times. More could not be seen, and a crowd would cost the square of its size.
"""
_MOST_BEYOND = 6
_LINE = 9
"""A stroke narrower than this, and no wetter than _LINE_WATER, has no standing water.

It melts into a wet wash, but no other mark notices it.
"""
_LINE_WATER = 0.5
_CARRIES_FAR = 5
_SPELL_S = 64
_THROUGH_LAYERS = ("masks, and marks that rework others",)

_by_number, _by_size = attrgetter("mark.number"), attrgetter("rank")


class _Resident:
    """A visible mark, with what is asked of it most often."""

    def __init__(self, mark: Mark, ground: Ground) -> None:
        self.mark, self.id, self.form = mark, mark.id, form_of(mark, ground)
        self.box = self.form.box
        soft = mark.reworks and mark.loses_edges
        self.felt = self.box.grown(FARTHEST_REACH) if soft or mark.blend else self.box
        """The box in which it can act on other marks."""
        self.rank = -self.box.width * self.box.height, mark.number
        self.sight = self.box
        """The box in which it last looked for company."""
        self.start = mark.layer_time
        self.end = self.start + drying_s(mark)
        self.wet = self.end > self.start
        self.line = self.wet and not mark.fill and self.form.widest < _LINE and mark.water <= _LINE_WATER
        self.leaves_pigment = not (mark.lift or mark.blend or mark.salt or (mark.mask and mark.peeled_before))
        self.through_layers = mark.reworks or mark.mask
        spells = range(int(self.start // _SPELL_S), int(self.end // _SPELL_S) + 1)
        self.spells = tuple((mark.layer, spell) for spell in spells)
        """The drawers of the washes that may have been wet when it was."""
        self.line_spells = tuple((*spell, "lines") for spell in self.spells)
        self.drawers: tuple[Hashable, ...] = self.line_spells if self.line else self.spells
        if self.through_layers:
            self.drawers = (*self.drawers, *_THROUGH_LAYERS) if self.wet else _THROUGH_LAYERS
        self.limits = mark.within + mark.around
        """The ids of the marks that its shape was last found to depend on."""
        self.shape: Shape | None = None


class Neighbourhood:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._painting = Painting()
        self._looks: dict[str, tuple[float, bool, bool]] = {}
        self._residents: dict[str, _Resident] = {}
        self._places = Places[_Resident]()
        self._through_layers = 0
        self._stencilled: set[_Resident] = set()

    def update(self, painting: Painting) -> list[str]:
        """Take on a painting, and name every mark whose company may have changed, the edited ones last."""
        sheet, marks, before = painting.sheet, painting.marks, self._painting.marks
        looks = {layer.id: (layer.opacity, layer.visible, sheet.show_pencil) for layer in sheet.layers}
        relit = {key for key, look in looks.items() if self._looks.get(key) != look}
        edited = [key for key, mark in marks.items() if before.get(key) is not mark or mark.layer in relit]
        edited += before.keys() - marks.keys()
        self._painting, self._looks = painting, looks

        left = [self._leave(key) for key in edited if key in self._residents]
        shown = [marks[key] for key in edited if key in marks and not sheet.hides(marks[key])]
        came = [_Resident(mark, self._ground) for mark in shown]
        reshaped = {
            resident
            for resident in self._stencilled
            if any(before.get(key) is not marks.get(key) for key in resident.limits)
        }
        reshaped.update(self._under([resident for resident in left + came if resident.mark.mask]))
        for resident in reshaped:
            resident.shape = None
        disturbed = set(reshaped)
        if self._residents:
            changed = [*left, *came, *reshaped]
            disturbed.update(self._under([each for each in changed if each.through_layers]))
            disturbed.update(*map(self._watching, changed))
        for resident in came:
            self._enter(resident)
        return [resident.id for resident in sorted(disturbed, key=_by_number)] + edited[::-1]

    def company(self, key: str, nodes: Box) -> Company | None:
        """None for a mark that is gone, hidden, wholly outside `nodes`, or leaves no pigment of its own."""
        me = self._residents.get(key)
        if me is None or not me.leaves_pigment or not me.box.meets(nodes):
            return None
        mark, shape = me.mark, self._shape(me)
        near = self._wet_with(me, shape.water.box)
        joined = self._joined(me, near)
        pool = tuple([self._meeting(me, other) for other in joined])
        spread = farthest_spread(mark, shape, pool)
        me.sight, beyond = shape.water.box.grown(reach(spread)), []
        if pool and spread > _CARRIES_FAR:
            near = self._wet_with(me, me.sight)
            washes = [
                o for o in near[: len(joined) + _MOST_BEYOND] if o not in joined and self._can_fuse(me, o)
            ]
            beyond = [self._shape(other) for other in washes if footprints[other.form].thickness > 2 * spread]
        reworks = self._reworks(me)
        if carried := max((each.spread for each in reworks if each.how == "blend"), default=0):
            me.sight = shape.water.box.grown(reach(max(spread, carried)))
            reworks = self._reworks(me)
        return Company(
            mark=mark,
            shape=shape,
            wet=me.wet,
            strength=self._painting.sheet.layer(mark.layer).opacity,
            pool=pool,
            beyond=tuple(beyond),
            salt=tuple([self._meeting(me, other) for other in near if other.mark.salt]),
            reworks=reworks,
        )

    def touched(self, key: str) -> list[str]:
        """The marks that this one fused with, or that it found to rework or to salt."""
        me = self._residents[key]
        water = self._shape(me).water
        if me.wet:
            found = self._joined(me, self._wet_with(me, water.box))
        elif me.mark.reworks:
            found = [other for other in self._under([me]) if other.mark.number < me.mark.number]
        else:
            near = self._places.near(me.spells + me.line_spells, me.box)
            found = [other for other in near if other.start < me.start < other.end]
        found = [other for other in found if other.wet and water.joins(self._shape(other).water)]
        return [other.id for other in sorted(found, key=_by_number)]

    def shape(self, key: str, nodes: Box) -> Shape | None:
        """None for a mark that is gone, hidden, or wholly outside `nodes`."""
        resident = self._residents.get(key)
        return self._shape(resident) if resident and resident.box.meets(nodes) else None

    def copy(self) -> "Neighbourhood":
        other, twins = copy(self), {resident: copy(resident) for resident in self._residents.values()}
        other._residents = {twin.id: twin for twin in twins.values()}
        other._places = self._places.copy(twins)
        other._stencilled = {twins[resident] for resident in self._stencilled}
        return other

    def _joined(self, me: _Resident, near: list[_Resident]) -> list[_Resident]:
        water, joined = self._shape(me).water, []
        room = _DEEPEST_POOL * water.cover.size
        for other in near:
            if room > 0 and self._can_fuse(me, other) and water.joins(self._shape(other).water):
                joined.append(other)
                shared = water.box & other.box
                room -= shared.width * shared.height
        return joined

    def _wet_with(self, me: _Resident, box: Box) -> list[_Resident]:
        """The marks in a box that were wet, or landed, on its layer while it was wet, largest first."""
        if not me.wet:
            return []
        start, end = me.start, me.end
        found = [
            other
            for other in self._places.near(me.spells, box)
            if other.start < end and other.end > start and other is not me and other.box.meets(box)
        ]
        return sorted(found, key=_by_size)

    def _reaching_through(self, box: Box) -> list[_Resident]:
        if not self._through_layers:
            return []
        return sorted(
            (o for o in self._places.near(_THROUGH_LAYERS, box) if o.felt.meets(box)), key=_by_number
        )

    def _watching(self, resident: _Resident) -> list[_Resident]:
        """The marks that can have seen this one on their layer when they last looked for company."""
        box = resident.box
        if resident.line or (resident.through_layers and not resident.wet):
            return []
        return [
            other
            for other in self._places.near(resident.spells + resident.line_spells, box.grown(FARTHEST_REACH))
            if other.start <= resident.end and other.end >= resident.start and other.sight.meets(box)
        ]

    def _under(self, through: list[_Resident]) -> list[_Resident]:
        """The marks that can have seen any of these, which reach through layers."""
        if not through:
            return []
        places, whole = Places[_Resident](), reduce(or_, [each.felt for each in through])
        for each in through:
            places.add(each, _THROUGH_LAYERS, each.felt)
        return [
            other
            for other in self._residents.values()
            if (whole.meets(other.sight) or whole.meets(other.box))
            and any(
                each.felt.meets(box)
                for box in [other.sight | other.box]
                for each in places.near(_THROUGH_LAYERS, box)
            )
        ]

    @staticmethod
    def _can_fuse(one: _Resident, other: _Resident) -> bool:
        # Painting around a shape leaves a thread of dry paper between the two.
        apart = other.id in one.mark.around or one.id in other.mark.around
        apart |= (one if one.mark.number > other.mark.number else other).mark.in_front
        return other.wet and not apart and not (one.line and one.start <= other.start)

    def _meeting(self, me: _Resident, other: _Resident) -> Meeting:
        came_later = (other.start, other.mark.number) > (me.start, me.mark.number)
        open_ = openness((me if came_later else other).mark, abs(other.start - me.start))
        return meeting(self._shape(me), self._shape(other), came_later=came_later, open_=open_)

    def _reworks(self, me: _Resident) -> tuple[Rework, ...]:
        mark, found = me.mark, []
        for other in self._reaching_through(me.sight) if me.wet else ():
            if (later := other.mark).reworks and later.number > mark.number:
                same_layer = later.layer == mark.layer
                age_s = later.layer_time - mark.layer_time if same_layer else later.time - mark.time
                layer_opacity = self._painting.sheet.layer(later.layer).opacity
                found.append(rework(later, self._shape(other), layer_opacity, openness(mark, age_s)))
        return tuple(found)

    def _shape(self, resident: _Resident) -> Shape:
        if resident.shape is None:
            resident.shape = Shape(form=resident.form, stencil=self._stencil(resident))
        return resident.shape

    def _stencil(self, resident: _Resident) -> Stencil | None:
        mark = resident.mark
        masks = [
            self._outline(other.mark)
            for other in self._reaching_through(resident.box)
            if other.mark.mask
            and other.mark.number < mark.number < (other.mark.peeled_before or mark.number + 1)
        ]
        if not (masks or resident.limits):
            return None
        # A shadow within an apple misses the leaf that the apple was painted around.
        hosts = self._painting.limits(mark, mark.within)
        resident.limits = mark.within + mark.around + tuple(key for h in hosts for key in h.within + h.around)
        within = [Shape(form=self._outline(host).form, stencil=self._own_stencil(host)) for host in hosts]
        return Stencil(within=tuple(within), outside=(*self._outlines(mark, mark.around), *masks))

    def _own_stencil(self, mark: Mark) -> Stencil | None:
        """Limits are followed this one step and no further, so that a chain of them stays cheap."""
        within, around = self._outlines(mark, mark.within), self._outlines(mark, mark.around)
        return Stencil(within=within, outside=around) if within or around else None

    def _outlines(self, mark: Mark, ids: tuple[str, ...]) -> tuple[Shape, ...]:
        return tuple(map(self._outline, self._painting.limits(mark, ids)))

    def _outline(self, mark: Mark) -> Shape:
        return Shape(form=form_of(mark, self._ground, as_limit=True))

    def _enter(self, resident: _Resident) -> None:
        self._residents[resident.id] = resident
        self._places.add(resident, resident.drawers, resident.felt)
        self._through_layers += resident.through_layers
        if resident.limits:
            self._stencilled.add(resident)

    def _leave(self, key: str) -> _Resident:
        resident = self._residents.pop(key)
        self._places.remove(resident, resident.drawers, resident.felt)
        self._through_layers -= resident.through_layers
        self._stencilled.discard(resident)
        return resident
