"""Marks, places and changes in words. Only `name_of` quotes anything that a painter wrote."""

from collections.abc import Callable, Iterable, Sequence

from sable.analysis.passages import Passage
from sable.commands.command import counted
from sable.document.change import Change
from sable.document.mark import PENCIL, Mark
from sable.document.painter import AGENT, PERSON
from sable.document.painting import Painting
from sable.document.sheet import KeptBrush
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.media.medium import parts_of
from sable.session.conflicts import Conflict
from sable.session.history import Step, number

_LISTED = 6
_TRANSFORMS = {"move": "moved", "turn": "turned", "resize": "resized", "flip": "flipped"}
"""The verb for a transform, by the first word of its step's label."""
_FIELDS = {
    "fill": "filling", "soft_toward": "soft side", "ragged": "raggedness", "seed": "accidents",
    "board": "tilt", "within": "limits", "around": "limits", "in_front": "covering", "lift": "use",
    "blend": "use", "mask": "use", "salt": "use", "peeled_before": "peeling", "size": "shape", "aged": "age",
    "visible": "visibility", "order": "place", "held": "drying", "show_pencil": "pencil",
}  # fmt: skip
"""The words for fields whose names would not do in a sentence."""
_NOUNS = {None: "the whole painting", "sheet": "the sheet", "layers": "a layer", "brushes": "a kept brush"}
_SWITCHES = {
    "held": ("let the paint dry again", "kept the paint from drying"),
    "show_pencil": ("hid the pencil", "showed the pencil"),
    "duet": ("ended the duet", "began another duet"),
    "visible": ("hid a layer", "showed a layer"),
}
"""What it is to turn each of these fields off, and on."""


def role(painting: Painting, painter: str, reader: str) -> str:
    """A painter as one reader knows them, such as "you" or "the agent"."""
    known = {AGENT.id: "the agent", PERSON.id: "the person", reader: "you"}
    if painter in known:
        return known[painter]
    return "another agent" if painting.painter(painter).kind == "agent" else "another person"


def name_of(painting: Painting, painter: str, reader: str) -> str:
    """A painter's name, or their role if they have none or are the reader."""
    return (painter != reader and painting.painter(painter).name) or role(painting, painter, reader)


def whose(who: str) -> str:
    return "your" if who == "you" else f"{who}'s"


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
    """A mark in words, such as "m3, a wash of indigo at (120, 300)"."""
    left, top, right, bottom = flatten(mark.path).bounds
    what = f"{mark.brush} stroke" if mark.kind == "stroke" else mark.kind
    phrases = {"salt": "scatter of salt", "wash": f"{mark.brush} wash", mark.handling: f"{what} fill"}
    what = phrases.get(what, what)
    of = "" if mark.special or mark.brush == PENCIL else f" of {mark.pigment}"
    return f"{mark.id}, a {what}{of} at {at(complex(left + right, top + bottom) / 2)}"


def named(marks: Sequence[Mark]) -> str:
    """A few marks each described, or else listed."""
    return "; ".join(map(described, marks)) if len(marks) <= 3 else listed(ids_of(marks))


def holds(brush: KeptBrush) -> str:
    """What a kept brush holds, such as "cobalt 75%, sepia 25%"."""
    parts = parts_of(brush.pigment)
    shares = (f"{tube} {n / sum(parts.values()):.0%}" for tube, n in parts.items())
    return ", ".join(shares) if len(parts) > 1 else brush.pigment


def fields_in_words(names: Iterable[str]) -> str:
    return joined(
        list(dict.fromkeys(_FIELDS.get(name, name) for name in names if name not in ("skipped", "leads")))
    )


def step_in_words(step: Step, name: Callable[[Sequence[str]], str] = listed) -> str:
    """What a step did, as a verb in the past and its object. `name` gives the words for marks' ids."""
    marks, verb = step.change.marks, step.label.partition(" ")[0]
    if step.undoes is not None:
        return f"undid step {number(step.undoes)}"
    if step.change.another:
        return "put up another painting"
    if marks.added:
        return f"painted {named(marks.added) if name is listed else name(ids_of(marks.added))}"
    if marks.removed:
        layer = f" with {'their' if marks.removed[1:] else 'its'} layer" * bool(step.change.layers.removed)
        return f"removed {name(ids_of(marks.removed))}{layer}"
    if not marks.revised:
        return _sheet_change_in_words(step.change)
    which = name([each.id for each in marks.revised])
    fields = [field for each in marks.revised for field in each.after]
    if verb in _TRANSFORMS:
        return f"{_TRANSFORMS[verb]} {which}"
    if set(fields) == {"peeled_before"}:
        return f"{'peeled' if marks.revised[0].after['peeled_before'] else 'put back'} {which}"
    return f"changed the {fields_in_words(fields)} of {which}"


def _sheet_change_in_words(change: Change) -> str:
    clauses = []
    for noun, diff in (("the sheet", change.sheet), ("a layer", change.layers)):
        fields = {name: value for each in diff.revised for name, value in each.after.items()}
        changed = {"added": diff.added, "deleted": diff.removed}
        clauses += [f"{verb} {noun}" for verb, records in changed.items() if records]
        clauses += [words[bool(fields.pop(name))] for name, words in _SWITCHES.items() if name in fields]
        if (rest := fields_in_words(fields)) and not (diff.added or diff.removed):
            clauses.append(f"changed the {rest} of {noun}")
    if change.brushes and not clauses:
        return "put away a kept brush" if change.brushes.removed else "loaded a kept brush"
    waited_s = change.clock[1] - change.clock[0]
    return joined(clauses) or (f"waited {waited_s:.0f} s" if waited_s else "changed nothing")


def conflicts_in_words(
    conflicts: Sequence[Conflict], who: Callable[[str], str], name: Callable[[Sequence[str]], str] = listed
) -> str:
    """Sentences on what an undo or a redo left alone. `who` gives the words for a painter's id."""
    records, things = dict[Conflict, list[str]](), dict[Conflict, list[str]]()
    for each in conflicts:
        records.setdefault(each._replace(field=""), []).append(each.field)
    for record, fields in records.items():
        things.setdefault(record._replace(id="", field=fields_in_words(fields)), []).append(record.id)
    sentences = []
    for (table, _, what, painter), ids in list(things.items())[:_LISTED]:
        thing = (f"the {what} of " if what else "") + (_NOUNS.get(table) or name(ids))
        later = f"{who(painter)} later changed {thing}" if painter else f"later work depends on {thing}"
        sentences.append(f"{later[0].upper()}{later[1:]}, so that stays as it is.")
    return " ".join(sentences)
