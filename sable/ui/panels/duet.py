"""The duet's board, as the person sees it."""

from typing import Any

from sable.commands.command import counted
from sable.document.duet import Duet
from sable.document.settings import Author
from sable.session.duet.scores import SCORES
from sable.ui.editor import LOOKS, Editor
from sable.ui.panels.controls import Control, ControlFactory, button, remark, row
from sable.ui.view_options import ViewOptions

_WHO: dict[Author, str] = {"human": "you", "agent": "the agent"}


def panel(editor: Editor) -> dict[str, Any]:
    if not (duet := editor.session.table.duet):
        return {"badge": "", "controls": _invitation(editor)}
    done = sum(claim.finished for claim in duet.claims)
    turns = (
        "Take any part, in any order. The studio paints nothing itself: ask your agent to look at the duet."
    )
    return {
        "badge": f"{done}/{len(duet.parts)}",
        "controls": [
            {"kind": "heading", "label": duet.title},
            remark("Every part is finished." if done == len(duet.parts) else turns),
            *(_part(editor, duet, i) for i in range(len(duet.parts))),
            ControlFactory(ViewOptions, editor.looks, LOOKS).control("guides", "Show the guides"),
            row(button("End the duet", "start_duet")),
        ],
    }


def banners(editor: Editor) -> list[dict[str, Any]]:
    """The brief of the part that was last taken, which stays in sight while the brush is in hand."""
    duet = editor.session.table.duet
    held = (
        [i for i, c in enumerate(duet.claims) if c.state == "taken" and c.holder == editor.hand]
        if duet
        else []
    )
    if not (duet and held):
        return []
    part = duet.parts[max(held, key=lambda i: duet.claims[i].since)]
    done = button("Finish", "play", move="finish", part=part.name)
    return [{"heading": f"{part.name}:", "text": part.brief, "buttons": [done], "loud": False}]


def _invitation(editor: Editor) -> list[Control]:
    def begin(name: str, title: str) -> list[Control]:
        start = button("Begin", "start_duet", score=name) | {"name": f"Begin {title}"}
        if not editor.session.painting.marks:
            return [start]
        return [
            start | {"kind": "afresh"},
            start | {"label": "On this sheet", "name": f"Begin {title} on this sheet"},
        ]

    cards = [
        {
            "kind": "card",
            "label": score.title,
            "text": ", ".join(part.name for part in score.parts),
            "state": "",
            "holder": None,
        }
        | {"controls": begin(name, score.title)}
        for name, score in SCORES.items()
    ]
    return [
        remark(
            "A duet is one picture in parts, which you and an agent take as you like. Begin one of these, or "
            "ask "
            "your agent to compose one on any subject."
        ),
        *cards,
    ]


def _part(editor: Editor, duet: Duet, i: int) -> Control:
    part, claim = duet.parts[i], duet.claims[i]

    def move(label: str, name: str) -> Control:
        return button(label, "play", move=name, part=part.name) | {"name": f"{label} {part.name}"}

    if claim.holder:
        state = f"{claim.state.capitalize()} by {_WHO[claim.holder]}"
    else:
        state = "For either of you" if part.painter == "either" else f"Suggested for {_WHO[part.painter]}"
        if waits := duet.waits_for(i):
            state += f", best after {', '.join(str(k + 1) for k in waits)}"
    if marks := duet.marks(i, editor.session.painting):
        state += f" · {counted(len(marks))}"
    tool = "wash" if part.brush and part.brush.fill else "stroke"
    if claim.state != "taken":
        moves = [move("Reopen" if claim.finished else "Take", "take") | {"tool": tool}]
    else:
        moves = (
            [move("Finish", "finish"), move("Release", "release")]
            if claim.holder == editor.hand
            else [move("Put back", "free")]
        )
    card = {"kind": "card", "label": f"{i + 1}. {part.name}", "text": "" if claim.finished else part.brief}
    return card | {"state": state, "holder": claim.holder, "finished": claim.finished, "controls": moves}
