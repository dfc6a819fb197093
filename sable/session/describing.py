"""Marks, places and changes in words. None of these quotes anything that a painter wrote."""

from collections.abc import Callable, Iterable, Sequence

from sable.analysis.passages import Passage
from sable.commands.command import counted
from sable.document.mark import PENCIL, Mark, Stroke
from sable.document.painting import Change
from sable.document.sheet import KeptBrush
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.media.medium import parts_of

_LISTED = 6


def listed(ids: Sequence[str]) -> str:
    if len(ids) <= _LISTED:
        return ", ".join(ids)
    first, *_, last = sorted(int(key[1:]) for key in ids)
    return f"{counted(len(ids))} ({'' if last - first < len(ids) else 'some of '}m{first} to m{last})"


def ids_of(marks: Iterable[Mark]) -> list[str]:
    return [mark.id for mark in marks]


def joined(words: Sequence[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]]) if words[1:] else "".join(words)


def xy(point: complex) -> dict[str, int]:
    return {"x": round(point.real), "y": round(point.imag)}


def at(point: complex) -> str:
    return "({x}, {y})".format(**xy(point))


def span(box: Box) -> str:
    return f"x {box.left}-{box.right}, y {box.top}-{box.bottom}"


def passage_as_data(passage: Passage) -> dict[str, object]:
    return {"box": list(passage.box), **xy(passage.heart), "share": round(passage.share, 3)}


def described(mark: Mark) -> str:
    """Such as "m3, a wash of indigo at (120, 300)"."""
    left, top, right, bottom = flatten(mark.path).bounds
    what = f"{mark.brush} stroke" if mark.kind == "stroke" else mark.kind
    what = {"salt": "scatter of salt", "wash": f"{mark.brush} wash", mark.handling: f"{what} fill"}.get(
        what, what
    )
    of = "" if mark.special or mark.brush == PENCIL else f" of {mark.pigment}"
    return f"{mark.id}, a {what}{of} at {at(complex(left + right, top + bottom) / 2)}"


def named(marks: Sequence[Mark]) -> str:
    """A few marks each described, or else listed."""
    return "; ".join(map(described, marks)) if len(marks) <= 3 else listed(ids_of(marks))


def holds(brush: KeptBrush) -> str:
    """Such as "cobalt 75%, sepia 25%"."""
    parts = parts_of(brush.pigment)
    shares = (f"{tube} {n / sum(parts.values()):.0%}" for tube, n in parts.items())
    return ", ".join(shares) if len(parts) > 1 else brush.pigment


def change_in_words(change: Change, name: Callable[[Sequence[Mark]], str] | None = None) -> str:
    """What a step did, as a verb in the past and its object. `name` gives other words for marks."""

    def brief(marks: Sequence[Mark]) -> str:
        return name(marks) if name else listed(ids_of(marks))

    old, new = ({mark.id: mark for mark in marks} for marks in (change.drop, change.put))
    if change.another:
        return "put up another painting"
    if added := [mark for key, mark in new.items() if key not in old]:
        return f"painted {(name or named)(added)}"
    if removed := [mark for key, mark in old.items() if key not in new]:
        return f"removed {brief(removed)}"
    if new:
        fields = [
            field
            for field in (*Stroke.__struct_fields__, "board", "peeled_before")
            if any(getattr(mark, field) != getattr(old[key], field) for key, mark in new.items())
        ]
        if fields == ["peeled_before"]:
            return f"{'peeled' if change.put[0].peeled_before else 'put back'} {brief(change.put)}"
        return f"changed the {joined(fields).replace('_', ' ')} of {brief(change.put)}"
    before, after = change.sheets
    fields = [each for each in before.__struct_fields__ if getattr(before, each) != getattr(after, each)]
    if "brushes" in fields:
        return "put away a kept brush" if len(after.brushes) < len(before.brushes) else "loaded a kept brush"
    if fields == ["clock"]:
        return f"waited {after.clock - before.clock:.0f} s"
    return f"changed the sheet's {joined([each for each in fields if each != 'clock'])}"
