"""Checking what was stored, so that a painting that opens can be drawn and its history can be walked."""

from collections.abc import Iterable

from msgspec.structs import replace

from sable.commands.checks import checked, checked_sheet
from sable.document.change import Change, WorkingCopy
from sable.document.mark import Mark
from sable.document.painter import AGENT, PERSON
from sable.document.painting import Ledger, Painting
from sable.document.refusal import Refusal, shown
from sable.document.sheet import Sheet
from sable.session.history import History
from sable.session.painter_state import dab
from sable.storage.schema import File, StoredPainting


def checked_painting(stored: StoredPainting) -> Painting:
    ledger = stored.ledger
    if not {PERSON, AGENT} <= set(ledger.painters):
        raise Refusal('ledger.painters lacks "human" or "agent", which every painting has; put it back.')
    holders = (claim.holder for claims in ledger.claims for claim in claims if claim.holder)
    _check_painters(holders, ledger, "ledger.claims")
    sheet = _checked_sheet(stored.sheet, ledger, "sheet.")
    marks = _checked_marks(stored.marks, sheet, ledger, "marks")
    _check_outlines(stored.outlines, sheet, ledger, "outlines")
    for field in ("number", "order"):
        if len({getattr(mark, field) for mark in marks}) < len(marks):
            raise Refusal(f"marks holds two marks with one {field}; give each its own.")
    return Painting(sheet, ledger=ledger).edited(put=marks, outlines=stored.outlines)


def check_history(file: File, painting: Painting) -> None:
    """Walk back to the start and then along every branch, and refuse the first step that is damaged."""
    steps, ledger = file.steps, painting.ledger
    indices = {"at": file.at} | {f"undone[{i}]": each.step for i, each in enumerate(file.undone)}
    indices |= {f"versions[{i}].at": each.at for i, each in enumerate(file.workspace.versions)}
    for place, at in indices.items():
        if at is not None and not 0 <= at < len(steps):
            raise Refusal(f"{place} is {at}; use the index of one of the {len(steps)} steps.")
    for painter, state in file.workspace.painters.items():
        _check_painters([painter], ledger, "workspace.painters")
        dab(state.brush, painting, f"workspace.painters.{painter}.brush.")
    children: dict[int | None, list[int]] = {}
    for i, step in enumerate(steps):
        for name in ("parent", "undoes", "redoes"):
            if (earlier := getattr(step, name)) is not None and not 0 <= earlier < i:
                raise Refusal(f"steps[{i}].{name} is {earlier}; use the index of an earlier step.")
        _check_painters([step.painter], ledger, f"steps[{i}].painter")
        children.setdefault(step.parent, []).append(i)

    copy, sound = WorkingCopy(painting), set(painting.marks.values())
    for i in History(steps=steps).line(file.at):
        _check_change(copy, steps[i].change.reverse(), ledger, i, sound)
    waiting = [(child, True) for child in children.get(None, [])]
    while waiting:  # From the start, down each branch and back again.
        i, forward = waiting.pop()
        if not forward:
            copy.apply(steps[i].change.reverse())
            continue
        _check_change(copy, steps[i].change, ledger, i, sound)
        waiting += [(i, False)] if waiting else []
        waiting += [(child, True) for child in children.get(i, [])]


def _check_change(copy: WorkingCopy, change: Change, ledger: Ledger, index: int, sound: set[Mark]) -> None:
    """Apply a change and check what it made. `sound` has the marks that need no second look."""
    try:
        copy.apply(change)
        if not copy.tables["layers"] or change.sheet.added or change.sheet.removed:
            raise Refusal("it leaves no layer or no sheet.")
        sheet, marks = _checked_sheet(copy.sheet(), ledger, "sheet."), copy.tables["marks"]
        changed = [key for key in change.marks.ids_left() if key in marks]
        everything = change.layers.removed or any("medium" in each.after for each in change.sheet.revised)
        for key in marks if everything else changed:
            if everything or (mark := marks[key]) not in sound or mark.layer not in copy.tables["layers"]:
                sound.add(mark := checked(marks[key], sheet, f"{key}."))
                _check_painters([mark.painter, *mark.revised_by], ledger, key)
        _check_outlines(change.outlines.added, sheet, ledger, "outlines")
    except Refusal as refusal:
        raise Refusal(f"steps[{index}].change is damaged: {refusal}") from None


def _checked_sheet(sheet: Sheet, ledger: Ledger, place: str) -> Sheet:
    if (score := sheet.duet) and [len(each) for each in ledger.claims[score.key :][:1]] != [len(score.parts)]:
        raise Refusal(f"ledger.claims[{score.key}] does not suit the duet; give one claim to each part.")
    return replace(checked_sheet(sheet, place), duet=score and score.checked(f"{place}duet."))


def _checked_marks(marks: Iterable[Mark], sheet: Sheet, ledger: Ledger, place: str) -> list[Mark]:
    sound = [checked(mark, sheet, f"{place}[{i}].") for i, mark in enumerate(marks)]
    _check_painters((key for mark in sound for key in (mark.painter, *mark.revised_by)), ledger, place)
    return sound


def _check_outlines(outlines: Iterable[Mark], sheet: Sheet, ledger: Ledger, place: str) -> None:
    """Check outlines as marks, except for their layers, which may be gone."""
    _checked_marks((replace(each, layer=sheet.layers[0].id) for each in outlines), sheet, ledger, place)


def _check_painters(ids: Iterable[str], ledger: Ledger, place: str) -> None:
    if unknown := set(ids).difference(painter.id for painter in ledger.painters):
        raise Refusal(f"{place} names the painter {shown(min(unknown))}; use an id from ledger.painters.")
