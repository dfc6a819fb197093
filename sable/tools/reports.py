"""What a reply says about the marks it touched and the state of the sheet."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from sable.document.mark import Mark
from sable.studio.commands.command import counted
from sable.studio.easel import Easel
from sable.tools.tool import Reply

_LISTED = 6


def listed(marks: Sequence[Mark]) -> str:
    ids = [mark.id for mark in marks]
    return ", ".join(ids) if len(ids) <= _LISTED else f"{counted(len(ids))} ({ids[0]} to {ids[-1]})"


def wetness(easel: Easel) -> tuple[str, dict[str, int]]:
    """A sentence on what is still wet, and the seconds until each such layer is dry, by id."""
    wet, seconds, clauses = easel.wet_marks(), {}, []
    for layer in easel.sheet.layers:
        if marks := [mark for mark in wet if mark.layer == layer.id]:
            seconds[layer.id] = math.ceil(max(wet[mark] for mark in marks))
            clauses.append(f"{listed(marks)} on layer {layer.id}, for up to {seconds[layer.id]} s")
    return f"Still wet: {'; '.join(clauses)}." if clauses else "The sheet is dry.", seconds


def remarks(easel: Easel, marks: Iterable[Mark]) -> list[str]:
    """Surprises, with the marks that share each one named together."""
    sheet, marks_by_remark = easel.sheet, dict[str, list[Mark]]()
    for mark in marks:
        hidden = [f"does not show, because {why}"] if (why := sheet.hides(mark)) else []
        for remark in easel.medium.remarks(mark, sheet) + hidden:
            marks_by_remark.setdefault(remark, []).append(mark)
    return [f"{listed(marks)}: {remark}." for remark, marks in marks_by_remark.items()]


def report(easel: Easel, headline: str, marks: Sequence[Mark] = (), **data: Any) -> Reply:
    """The reply to a change: what was done, any surprise about `marks`, and what is wet."""
    surprises = remarks(easel, marks)
    sentence, seconds = wetness(easel)
    return Reply(" ".join([headline, *surprises, sentence]), {**data, "remarks": surprises, "wet": seconds})
