"""The sheet itself, and what is drawn over the paint: outlines, handles and guides."""

from functools import lru_cache
from typing import Any

from sable.document.mark import Mark
from sable.document.painter import PERSON
from sable.geometry.path import flatten
from sable.media.medium import Medium
from sable.ui.editor import Editor
from sable.ui.gestures.handles import frame, handles
from sable.ui.gestures.select import Marquee

_MOST_OUTLINED = 60


def paper(editor: Editor) -> dict[str, Any]:
    session, options, brush = editor.session, editor.options, editor.brush
    width, height = session.sheet.size
    colour = session.medium.swatch(brush.pigment, brush.opacity) if brush.colours else "#a9b4c2"
    return {
        "width": width,
        "height": height,
        "bare": not (session.painting.marks or session.painting.duet),
        "picking": options.picking != "nothing",
        "handed": editor.hand != PERSON.id,
        "mirror": options.mirror,
        "values": options.values,
        "reference": options.reference if session.workspace.reference else "hidden",
        "trail": {"colour": colour, "width": session.medium.width_of(brush)},
    }


def over_the_paint(editor: Editor, selected: list[Mark]) -> dict[str, Any]:
    """See the typedef Overlay in web/canvas/overlay.js."""
    medium, brush = editor.session.medium, editor.brush
    limits = editor.session.painting.limits(brush.within + brush.around) if editor.paints else []
    pointed = [mark for marks in editor.pointed.values() for mark in marks]
    holdable = selected and editor.tool == "select"
    points = editor.options.points and len(selected) == 1
    found = handles(selected, medium, points=points) if holdable else []
    boxes = [_closed(frame(selected, medium))] if holdable and not points else []
    if isinstance(editor.gesture, Marquee):
        left, top, right, bottom = editor.gesture.box
        corners = [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]
        boxes.append(_closed(corners))
    arms = [f"M{_spell(each.anchor)}L{_spell(each.at)}" for each in found if each.anchor is not None]
    return {
        "outline": " ".join(_outline(medium, mark) for mark in (selected or limits)[:_MOST_OUTLINED]),
        "pointed": " ".join(_outline(medium, mark) for mark in pointed[:_MOST_OUTLINED]),
        "lines": " ".join(boxes + arms),
        "handles": [
            {"kind": h.kind, "name": f"{h.kind} {h.number}", "x": h.at.real, "y": h.at.imag} for h in found
        ],
        "guides": _guides(editor),
    }


@lru_cache(maxsize=2 * _MOST_OUTLINED)
def _outline(medium: Medium, mark: Mark) -> str:
    return medium.outline(mark)


def _guides(editor: Editor) -> list[dict[str, Any]]:
    duet = editor.session.painting.duet
    if not (duet and editor.options.guides):
        return []
    return [
        {
            "path": part.guide,
            "number": i + 1,
            "x": min(max(at.real, 16), editor.session.sheet.size[0] - 16),
            "y": max(at.imag, 16),
            "holder": claim.holder and editor.session.painting.painter(claim.holder).kind,
        }
        for i, (part, claim) in enumerate(zip(duet.parts, duet.claims, strict=True))
        if part.guide and not claim.finished
        for at in [complex(flatten(part.guide).lines[0].points[0])]
    ]


def _closed(points: list[complex]) -> str:
    return f"M{'L'.join(map(_spell, points))}Z"


def _spell(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
