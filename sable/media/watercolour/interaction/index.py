"""Which marks affect each other, kept up to date as the painting changes."""

from copy import copy
from functools import reduce
from operator import attrgetter, or_

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.geometry.box import Box
from sable.media.spatial_grid import SpatialGrid, search_buckets, sized_buckets
from sable.media.watercolour.drying import drying_s
from sable.media.watercolour.interaction import wet_context
from sable.media.watercolour.interaction.indexed_mark import THROUGH_LAYERS, IndexedMark, index_entry
from sable.media.watercolour.interaction.wet_context import (
    FARTHEST_LOST_EDGE,
    FARTHEST_REACH,
    Rework,
    WetContext,
    WetOverlap,
)
from sable.media.watercolour.outline.footprint import footprints
from sable.media.watercolour.outline.footprint_key import Ground, form_of
from sable.media.watercolour.outline.stencil import Stencil, WetShape
from sable.media.wetness import wetness

_DEEPEST_POOL = 12
"""A mark mingles with the largest of the marks that it touches, until their boxes cover its own this
many times. More could not be seen, and a crowd would cost the square of its size.
"""
_MOST_BEYOND = 6
_MOST_SINGLY, _MOST_NODES_SINGLY = 64, 250_000
"""Masks and reworks act on a mark one by one until they are so many, or their boxes cover so many nodes or
the mark _DEEPEST_POOL times. The rest are summed, and any more salt is left out.
"""
_LEAST_NODES = 400
"""Working on fewer costs about as much, in calls."""
_CARRIES_FAR = 5

_by_order, _by_size = attrgetter("mark.order"), attrgetter("rank")


class InteractionIndex:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._painting = Painting()
        self._layer_states: dict[str, tuple[float, bool, bool]] = {}
        self._entries: dict[str, IndexedMark] = {}
        self._grid = SpatialGrid[IndexedMark]()
        self._through_layers = 0
        self._limits: dict[IndexedMark, tuple[str, ...]] = {}
        """The ids of the marks that a shape was last found to depend on, if any."""
        self._shapes: dict[IndexedMark, WetShape] = {}
        self._dry_reworks: dict[IndexedMark, Rework] = {}
        self._mask_outlines: dict[IndexedMark, WetShape] = {}
        self._contexts: dict[IndexedMark, tuple[Box, WetContext]] = {}
        """For each mark, the box that was searched for its context, and that context."""
        self._assumed_reach = 0

    def update(self, painting: Painting) -> list[str]:
        """Index a painting, and return the ids of marks whose context may have changed, edited ones last."""
        sheet, marks = painting.sheet, painting.marks
        states = {layer.id: (layer.opacity, layer.visible, sheet.show_pencil) for layer in sheet.layers}
        edited = painting.differences(self._painting)
        if restyled := {key for key, state in states.items() if self._layer_states.get(key) != state}:
            edited = dict.fromkeys(key for key, mark in marks.items() if mark.layer in restyled) | edited
        self._painting, self._layer_states = painting, states

        removed = [self._remove(key) for key in edited if key in self._entries]
        shown = [marks[key] for key in edited if key in marks and not sheet.hides(marks[key])]
        added = [index_entry(mark, self._ground) for mark in shown]
        reshaped = {each for each, limits in self._limits.items() if not edited.keys().isdisjoint(limits)}
        reshaped.update(self._under([each for each in removed + added if each.mark.mask]))
        for each in reshaped:
            self._shapes.pop(each, None)
            self._dry_reworks.pop(each, None)
        affected = set(reshaped)
        if self._entries:
            changed = [*removed, *added, *reshaped]
            affected.update(self._under([each for each in changed if each.through_layers]))
            affected.update(*map(self._dependents, changed))
        for each in affected:
            self._contexts.pop(each, None)
        for each in added:
            self._add(each)
        return [*(each.id for each in sorted(affected, key=_by_order)), *reversed(edited)]

    def assume_all_searched(self) -> None:
        """Make `update` also name affected marks whose context was never asked for, as after a snapshot."""
        self._assumed_reach = FARTHEST_REACH
        for each in self._limits:
            self._limits[each] = self._all_limits(each.mark)

    def near(self, nodes: Box) -> list[str]:
        return [key for key, each in self._entries.items() if each.box.meets(nodes)]

    def context(self, key: str, nodes: Box) -> WetContext | None:
        """A mark's context. None if it is gone, hidden, outside `nodes`, or leaves no pigment of its own."""
        me = self._entries.get(key)
        if me is None or not me.leaves_pigment or not me.box.meets(nodes):
            return None
        if me not in self._contexts:
            self._contexts[me] = self._search(me)
        return self._contexts[me][1]

    def fused(self, key: str) -> list[str]:
        """The marks that a wet one fused with."""
        me = self._entries[key]
        found = self._joined(me, self._wet_with(me, self._shape(me).water.box))
        return [other.id for other in sorted(found, key=_by_order)]

    def finds_paint(self, key: str) -> bool:
        """Whether a mark found any paint to rework, or to salt."""
        me = self._entries[key]
        if me.mark.reworks:
            found = (
                o for o in self._entries.values() if o.mark.order < me.mark.order and o.box.meets(me.box)
            )
        else:
            near = self._grid.each(search_buckets(me.wash_keys + me.unnoticed_keys, me.box))
            found = (other for other in near if other.start < me.start < other.end)
        return any(other.wet and self._shape(me).water.joins(self._shape(other).water) for other in found)

    def shape(self, key: str, nodes: Box) -> WetShape | None:
        """A mark's shape. None if it is gone, hidden, or wholly outside `nodes`."""
        entry = self._entries.get(key)
        return self._shape(entry) if entry and entry.box.meets(nodes) else None

    def copy(self) -> "InteractionIndex":
        other = copy(self)
        other._entries, other._grid = self._entries.copy(), self._grid.copy()
        other._limits, other._shapes = self._limits.copy(), self._shapes.copy()
        other._contexts, other._dry_reworks = self._contexts.copy(), self._dry_reworks.copy()
        other._mask_outlines = self._mask_outlines.copy()
        return other

    def _search(self, me: IndexedMark) -> tuple[Box, WetContext]:
        mark, shape = me.mark, self._shape(me)
        near = self._wet_with(me, shape.water.box)
        joined = self._joined(me, near)
        pool = tuple([self._overlap(me, other) for other in joined])
        spread = wet_context.farthest_spread(mark, shape, pool)
        searched, beyond = shape.water.box.grown(wet_context.reach(spread)), []
        if pool and spread > _CARRIES_FAR:
            near = self._wet_with(me, searched)
            largest = near[: len(joined) + _MOST_BEYOND]
            washes = [other for other in largest if other not in joined and self._can_fuse(me, other)]
            beyond = [self._shape(other) for other in washes if footprints[other.form].thickness > 2 * spread]
        reworks, deep = self._reworks(me, searched)
        carried = max((each.spread for each in reworks if each.how == "blend"), default=0)
        if carried := FARTHEST_LOST_EDGE if deep else carried:
            searched = shape.water.box.grown(wet_context.reach(max(spread, carried)))
            reworks, deep = self._reworks(me, searched)
        salt = [other for other in near if other.mark.salt]
        return searched, WetContext(
            mark=mark,
            shape=shape,
            wet=me.wet,
            strength=self._painting.sheet.layer(mark.layer).opacity,
            pool=pool,
            beyond=tuple(beyond),
            salt=tuple([self._overlap(me, other) for other in salt[: _singly(salt, me.box)]]),
            reworks=reworks,
            summed_reworks=deep,
        )

    def _searched(self, entry: IndexedMark) -> Box:
        found = self._contexts.get(entry)
        return found[0] if found else entry.box.grown(self._assumed_reach)

    def _joined(self, me: IndexedMark, near: list[IndexedMark]) -> list[IndexedMark]:
        water, joined = self._shape(me).water, []
        room = _DEEPEST_POOL * water.cover.size
        for other in near:
            if room > 0 and self._can_fuse(me, other) and water.joins(self._shape(other).water):
                joined.append(other)
                room -= (water.box & other.box).area
        return joined

    def _wet_with(self, me: IndexedMark, box: Box) -> list[IndexedMark]:
        """The marks in a box that were wet, or landed, on this one's layer while it was, largest first."""
        if not me.wet:
            return []
        start, end, near = me.start, me.end, self._grid.find(search_buckets(me.wash_keys, box))
        found = [o for o in near if o.start < end and o.end > start and o is not me and o.box.meets(box)]
        return sorted(found, key=_by_size)

    def _reaching_through(self, box: Box) -> list[IndexedMark]:
        if not self._through_layers:
            return []
        near = self._grid.find(search_buckets(THROUGH_LAYERS, box))
        return sorted((other for other in near if other.influence.meets(box)), key=_by_order)

    def _dependents(self, entry: IndexedMark) -> list[IndexedMark]:
        """The marks on this one's layer whose last search for a context could have found it."""
        box, start, end = entry.box, entry.start, entry.end
        if entry.unnoticed or (entry.through_layers and not entry.wet):
            return []
        near = self._grid.find(
            search_buckets(entry.wash_keys + entry.unnoticed_keys, box.grown(FARTHEST_REACH))
        )
        return [o for o in near if o.start <= end and o.end >= start and self._searched(o).meets(box)]

    def _under(self, through: list[IndexedMark]) -> list[IndexedMark]:
        """The marks whose last search could have found any of these, which act through layers."""
        if not through:
            return []
        grid = SpatialGrid[IndexedMark]()
        for each in through:
            grid.add(each, sized_buckets(THROUGH_LAYERS, each.influence))

        def reached(box: Box) -> bool:
            return any(each.influence.meets(box) for each in grid.each(search_buckets(THROUGH_LAYERS, box)))

        whole = reduce(or_, [each.influence for each in through]).grown(FARTHEST_REACH)
        return [
            o for o in self._entries.values() if whole.meets(o.box) and reached(self._searched(o) | o.box)
        ]

    @staticmethod
    def _can_fuse(one: IndexedMark, other: IndexedMark) -> bool:
        # Painting around a shape leaves a thread of dry paper between the two.
        apart = other.id in one.mark.around or one.id in other.mark.around
        apart |= (one if one.mark.order > other.mark.order else other).mark.in_front
        return other.wet and not apart and not (one.unnoticed and one.start <= other.start)

    def _overlap(self, me: IndexedMark, other: IndexedMark) -> WetOverlap:
        came_later = (other.start, other.mark.order) > (me.start, me.mark.order)
        first, second = (me, other) if came_later else (other, me)
        open_ = wetness(first.mark, second.start, drying_s(first.mark)).share
        return wet_context.overlap_of(self._shape(me), self._shape(other), came_later=came_later, open_=open_)

    def _reworks(self, me: IndexedMark, searched: Box) -> tuple[tuple[Rework, ...], tuple[Rework, ...]]:
        """The later marks that act on this one's paint: those that do so one by one, and the rest."""
        mark, found = me.mark, []
        later = [o for o in (self._reaching_through(searched) if me.wet else ()) if o.mark.order > mark.order]
        later = [other for other in later if other.mark.reworks]
        for other in later[: (count := _singly(later, me.box))]:
            rework = self._dry_rework(other)
            if rework.how == "lift":
                rework = replace(
                    rework, open=wetness(mark, other.mark.clock_under(mark), drying_s(mark)).share
                )
            found.append(rework)
        return tuple(found), tuple(map(self._dry_rework, later[count:]))

    def _dry_rework(self, entry: IndexedMark) -> Rework:
        if (rework := self._dry_reworks.get(entry)) is None:
            opacity = self._painting.sheet.layer(entry.mark.layer).opacity
            rework = self._dry_reworks[entry] = wet_context.rework(entry.mark, self._shape(entry), opacity)
        return rework

    def _shape(self, entry: IndexedMark) -> WetShape:
        if (shape := self._shapes.get(entry)) is None:
            shape = self._shapes[entry] = WetShape(form=entry.form, stencil=self._stencil(entry))
        return shape

    def _stencil(self, entry: IndexedMark) -> Stencil | None:
        mark = entry.mark
        masks = [
            other
            for other in self._reaching_through(entry.box)
            if other.mark.mask
            and other.mark.order < mark.order < (other.mark.peeled_before or mark.order + 1)
        ]
        if not (masks or entry in self._limits):
            return None
        # A shadow within an apple misses the leaf that the apple was painted around.
        hosts = self._painting.limits(mark.within)
        if entry in self._limits:
            self._limits[entry] = self._all_limits(mark)
        within = [WetShape(form=self._outline(host).form, stencil=self._own_stencil(host)) for host in hosts]
        count, outlines = _singly(masks, entry.box), [self._mask_outlines[other] for other in masks]
        outside = (*self._outlines(mark.around), *outlines[:count])
        return Stencil(within=tuple(within), outside=outside, summed_masks=tuple(outlines[count:]))

    def _all_limits(self, mark: Mark) -> tuple[str, ...]:
        hosts = self._painting.limits(mark.within)
        return tuple(key for each in (mark, *hosts) for key in each.within + each.around)

    def _own_stencil(self, mark: Mark) -> Stencil | None:
        """A limiting mark's own stencil. Limits are followed only this one step, to keep a chain cheap."""
        within, around = self._outlines(mark.within), self._outlines(mark.around)
        return Stencil(within=within, outside=around) if within or around else None

    def _outlines(self, ids: tuple[str, ...]) -> tuple[WetShape, ...]:
        return tuple(map(self._outline, self._painting.limits(ids)))

    def _outline(self, mark: Mark) -> WetShape:
        return WetShape(form=form_of(mark, self._ground, as_limit=True))

    def _add(self, entry: IndexedMark) -> None:
        self._entries[entry.id] = entry
        self._grid.add(entry, sized_buckets(entry.keys, entry.influence))
        self._through_layers += entry.through_layers
        if entry.mark.mask:
            self._mask_outlines[entry] = self._outline(entry.mark)
        if limits := entry.mark.within + entry.mark.around:
            self._limits[entry] = limits

    def _remove(self, key: str) -> IndexedMark:
        entry = self._entries.pop(key)
        self._grid.remove(entry, sized_buckets(entry.keys, entry.influence))
        self._through_layers -= entry.through_layers
        for known in (self._limits, self._shapes, self._contexts, self._dry_reworks, self._mask_outlines):
            known.pop(entry, None)
        return entry


def _singly(others: list[IndexedMark], box: Box) -> int:
    """How many of these act one by one on a mark in a box."""
    room = min(_DEEPEST_POOL * max(box.area, _LEAST_NODES), _MOST_NODES_SINGLY)
    for count, other in enumerate(others):
        room -= max((other.box & box).area, _LEAST_NODES)
        if count == _MOST_SINGLY or (count and room < 0):
            return count
    return len(others)
