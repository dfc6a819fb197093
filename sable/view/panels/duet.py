"""The duet's board, as the person sees it."""

from typing import Any

from sable.document.settings import Author
from sable.studio.commands.command import counted
from sable.studio.duet import Duet
from sable.studio.scores import SCORES
from sable.view.controls import Control, Form, button, remark, row
from sable.view.desk import LOOKS, Desk
from sable.view.looks import Looks

_WHO: dict[Author, str] = {"human": "you", "agent": "the agent"}


def panel(desk: Desk) -> dict[str, Any]:
    if not (duet := desk.easel.table.duet):
        return {"badge": "", "controls": _invitation(desk)}
    done = sum(claim.finished for claim in duet.claims)
    turns = (
        "Take any part, in any order. The studio paints nothing itself: ask your agent to look at the duet."
    )
    return {
        "badge": f"{done}/{len(duet.parts)}",
        "controls": [
            {"kind": "heading", "label": duet.title},
            remark("Every part is finished." if done == len(duet.parts) else turns),
            *(_part(desk, duet, i) for i in range(len(duet.parts))),
            Form(Looks, desk.looks, LOOKS).control("guides", "Show the guides"),
            row(button("End the duet", "start_duet")),
        ],
    }


def banners(desk: Desk) -> list[dict[str, Any]]:
    """The brief of the part that was last taken, which stays in sight while the brush is in hand."""
    duet = desk.easel.table.duet
    held = (
        [i for i, c in enumerate(duet.claims) if c.state == "taken" and c.holder == desk.hand] if duet else []
    )
    if not (duet and held):
        return []
    part = duet.parts[max(held, key=lambda i: duet.claims[i].since)]
    done = button("Finish", "play", move="finish", part=part.name)
    return [{"heading": f"{part.name}:", "text": part.brief, "buttons": [done], "loud": False}]


def _invitation(desk: Desk) -> list[Control]:
    def begin(name: str, title: str) -> list[Control]:
        start = button("Begin", "start_duet", score=name) | {"name": f"Begin {title}"}
        if not desk.easel.painting.marks:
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


def _part(desk: Desk, duet: Duet, i: int) -> Control:
    part, claim = duet.parts[i], duet.claims[i]

    def move(label: str, name: str) -> Control:
        return button(label, "play", move=name, part=part.name) | {"name": f"{label} {part.name}"}

    if claim.holder:
        state = f"{claim.state.capitalize()} by {_WHO[claim.holder]}"
    else:
        state = "For either of you" if part.painter == "either" else f"Suggested for {_WHO[part.painter]}"
        if waits := duet.waits_for(i):
            state += f", best after {', '.join(str(k + 1) for k in waits)}"
    if marks := duet.marks(i, desk.easel.painting):
        state += f" · {counted(len(marks))}"
    tool = "wash" if part.brush and part.brush.fill else "stroke"
    if claim.state != "taken":
        moves = [move("Reopen" if claim.finished else "Take", "take") | {"tool": tool}]
    else:
        moves = (
            [move("Finish", "finish"), move("Release", "release")]
            if claim.holder == desk.hand
            else [move("Put back", "free")]
        )
    card = {"kind": "card", "label": f"{i + 1}. {part.name}", "text": "" if claim.finished else part.brief}
    return card | {"state": state, "holder": claim.holder, "finished": claim.finished, "controls": moves}
