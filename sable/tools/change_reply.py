"""The reply to a change: a picture of the sheet, and what the water did."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from sable.analysis.views import nodes_in
from sable.commands.command import counted
from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.refusal import shown
from sable.media import medium_of
from sable.media.medium import Canvas
from sable.media.reports import SIDES, Edges, MarkReport
from sable.media.wetness import wet_marks
from sable.session.describing import at, joined, listed, xy
from sable.tools.tool import Context, Detail, Reply
from sable.tools.wet_summary import box_of, wet_summary

_MEASURED = 6
"""Of a larger batch, only so many marks are told one by one: the largest of those that the water moved."""
_WANTS_WET = 0.35
_MOST_BLOOMS = 6
_MOST_NAMED = 12
_MOST_LOOKED_UNDER = 60
_WORTH_PLACING = 6
"""Paint that went less far than this past its path only wavered, and no one place stands out."""


async def answer(
    context: Context, headline: str, marks: Sequence[Mark] = (), detail: Detail = "usual", **data: Any
) -> Reply:
    """The sheet after a change, and what became of `marks`."""
    canvas = await context.pictures.canvas()
    return await reply_on(context, canvas, context.painting, headline, marks, detail, **data)


def unseen(painting: Painting, headline: str, marks: Sequence[Mark], **data: Any) -> Reply:
    """A reply with as much as can be said without drawing."""
    surprises, (sentence, wet) = _surprises(painting, marks, {}), wet_summary(painting)
    return Reply("\n".join([headline, *surprises, sentence]), data | {"remarks": surprises} | wet)


async def reply_on(
    context: Context,
    canvas: Canvas,
    painting: Painting,
    headline: str,
    marks: Sequence[Mark],
    detail: Detail,
    **data: Any,
) -> Reply:
    # The person may have changed or removed some of them while they were being drawn.
    marks = [painting.marks[mark.id] for mark in marks if mark.id in painting.marks]
    picture, reports = canvas.pixels(canvas.window), await context.pictures.each(canvas.account, marks)
    accounts = {mark: report for mark, report in zip(marks, reports, strict=True) if report}
    surprises = _surprises(painting, marks, accounts)
    lines, water = await _water(
        context, canvas, painting, {mark: a for mark, a in accounts.items() if not a.unseen}
    )
    sentence, wet = wet_summary(painting)
    text = "\n".join([headline, *surprises, *lines, sentence])
    data |= {"remarks": surprises} | (water if marks else {}) | wet
    return Reply(text, data, picture, detail)


def _surprises(painting: Painting, marks: Sequence[Mark], accounts: dict[Mark, MarkReport]) -> list[str]:
    """Remarks on how the marks landed. Those that share one are named together."""
    sheet, ids_by_remark = painting.sheet, dict[str, list[str]]()
    remarks = medium_of(sheet).remarks
    for mark in marks:
        why = sheet.hides(mark) or (mark in accounts and accounts[mark].unseen)
        for remark in remarks(mark, sheet) + ([f"does not show, because {why}"] if why else []):
            ids_by_remark.setdefault(remark, []).append(mark.id)
    return [f"{_each_of(ids)}: {remark}." for remark, ids in ids_by_remark.items()]


def _each_of(ids: list[str]) -> str:
    rest = ids[_MOST_NAMED:]
    return ", ".join(ids[:_MOST_NAMED]) + (f" and {len(rest)} more" if rest else "")


async def _water(
    context: Context, canvas: Canvas, painting: Painting, accounts: dict[Mark, MarkReport]
) -> tuple[list[str], dict[str, Any]]:
    def interest(mark: Mark) -> tuple[bool, bool, int]:
        box = box_of(mark, painting)
        return mark.colours, mark.loses_edges or bool(accounts[mark].fused), box.width * box.height

    uses = Counter(mark.note for mark in accounts)

    def name(mark: Mark) -> str:
        tells = mark.note in context.own_words and uses[mark.note] == 1
        return f"{mark.id} {shown(mark.note[:24])}" if tells else mark.id

    chosen = set(sorted(accounts, key=interest, reverse=True)[:_MEASURED])
    wording = medium_of(painting.sheet).wording
    lines, measured, wet = [], [], list(wet_marks(painting))
    if len(accounts) > _MEASURED:
        fused = [mark for mark, account in accounts.items() if account.fused]
        which = f": {', '.join(map(name, fused))}" if 0 < len(fused) <= _MEASURED else ""
        lines.append(f"{len(fused)} of {counted(len(accounts))} {wording.met_wet_paint}{which}.")
    ids_by_story: dict[str, list[str]] = {}
    told_of = [mark for mark in accounts if mark in chosen]
    measures = await context.pictures.each(
        lambda m: (canvas.edges(m), _missed(canvas, painting, m, wet)), told_of
    )
    for mark, (edges, missed) in zip(told_of, measures, strict=True):
        fused_with = [key for key in accounts[mark].fused if key in painting.marks]
        clauses = [f"{wording.fused_with} {listed(fused_with)}"] if fused_with else []
        clauses += _edges_in_words(mark, edges) if edges else []
        clauses += [f"did not mingle with {listed(missed)}, wet on another layer"] if missed else []
        if len(accounts) <= _MEASURED or missed or (edges and _ran_far(mark, edges)):
            ids_by_story.setdefault("; ".join(clauses), []).append(name(mark))
        found = {"id": mark.id, "fused": fused_with[:_MOST_NAMED], "missed": missed[:_MOST_NAMED]}
        measured.append(found | (_edges_as_data(edges) if edges else {}))
    lines += [f"{', '.join(ids)}: {story}." for story, ids in ids_by_story.items() if story]

    blooms = [(mark.id, bloom) for mark, account in accounts.items() for bloom in account.blooms]
    told = [
        f"{key} {'ran back into itself' if bloom.inside == key else f'into {bloom.inside}'} at {at(bloom.at)}"
        for key, bloom in blooms[:_MOST_BLOOMS]
    ]
    if blooms:
        more = f"; and {len(blooms) - len(told)} more" if blooms[_MOST_BLOOMS:] else ""
        lines.append(f"Blooms: {'; '.join(told)}{more}.")
    placed = [{"by": key, "in": bloom.inside, **xy(bloom.at)} for key, bloom in blooms[:_MOST_BLOOMS]]
    return lines, {"water": measured, "blooms": placed}


def _missed(canvas: Canvas, painting: Painting, mark: Mark, wet: list[Mark]) -> list[str]:
    """Earlier paint under a mark that is still wet, but on another layer."""
    others = [other for other in wet if other.layer != mark.layer and other.order < mark.order]
    # A dryish or softened mark has asked for its own kind of edge.
    wanted_wet = mark.colours and mark.water > _WANTS_WET and not (mark.loses_edges or mark.in_front)
    if not (others and wanted_wet and medium_of(painting.sheet).drying_s(mark)):
        return []
    return [
        other.id
        for _, own in canvas.covers([mark], nodes_in(box_of(mark, painting)))
        for other, cover in islice(canvas.covers(others, own.box), _MOST_LOOKED_UNDER)
        if (cover.grid * own.over(cover.box)).max() > 0.3
    ]


def _edges_in_words(mark: Mark, edges: Edges) -> list[str]:
    """What the painter could not have known. A mark that was given a softness is expected to spread."""
    as_asked = (bool(edges.soft_sides) or edges.soft_share > 0.1) == mark.loses_edges
    if len(edges.soft_sides) == len(SIDES):
        softness = "soft all round"
    elif edges.soft_sides:
        softness = f"soft on the {joined(edges.soft_sides)}"
    elif edges.soft_share > 0.1:
        softness = "soft in places"
    else:
        softness = "its softness is too small to show" if mark.loses_edges else "crisp"
    spread = (
        [f"ran {edges.past_path:.0f} past its path, to {at(edges.farthest)}"] if _ran_far(mark, edges) else []
    )
    return spread + ([] if as_asked else [softness])


def _ran_far(mark: Mark, edges: Edges) -> bool:
    return round(edges.past_path) >= _WORTH_PLACING + (mark.softness or 0)


def _edges_as_data(edges: Edges) -> dict[str, Any]:
    return {"past_path": round(edges.past_path), "soft": edges.soft_sides}
