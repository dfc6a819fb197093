"""The duet's board, as the person sees it."""

from typing import Any

from sable.commands.command import counted
from sable.document.duet import Duet
from sable.session.duet.moves import Move
from sable.session.duet.scores import SCORES
from sable.ui.actions import Play, StartDuet
from sable.ui.editor import Editor
from sable.ui.panels.bars import banner
from sable.ui.panels.controls import Control, button, card, heading, option_controls, remark, row


def panel(editor: Editor) -> dict[str, Any]:
    if not (duet := editor.session.painting.duet):
        return {"badge": "", "controls": _invitation(editor)}
    done = sum(claim.finished for claim in duet.claims)
    turns = (
        "Take any part, in any order. The studio paints nothing itself: ask your agent to look at the duet."
    )
    return {
        "badge": f"{done}/{len(duet.parts)}",
        "controls": [
            heading(duet.title),
            remark("Every part is finished." if done == len(duet.parts) else turns),
            *(_part(editor, duet, i) for i in range(len(duet.parts))),
            option_controls(editor).control("guides", "Show the guides"),
            row(button("End the duet", StartDuet())),
        ],
    }


def banners(editor: Editor) -> list[dict[str, Any]]:
    """A banner with the brief of the part that the painter at the pointer last took."""
    if not ((duet := editor.session.painting.duet) and (held := duet.held_by(editor.hand))):
        return []
    part = duet.parts[held[-1]]
    return [banner(f"{part.name}:", button("Finish", Play("finish", part.name)), text=part.brief)]


def _invitation(editor: Editor) -> list[Control]:
    def begin(name: str, title: str) -> list[Control]:
        start = button("Begin", StartDuet(name), name=f"Begin {title}")
        here = start | {"label": "On this sheet", "name": f"Begin {title} on this sheet"}
        return [start | {"kind": "afresh"}, here] if editor.session.painting.marks else [start]

    cards = [
        card(score.title, ", ".join(part.name for part in score.parts), begin(name, score.title))
        for name, score in SCORES.items()
    ]
    about = (
        "A duet is one picture in parts, which you and an agent take as you like. Begin one of these, or ask "
        "your agent to compose one on any subject."
    )
    return [remark(about), *cards]


def _part(editor: Editor, duet: Duet, i: int) -> Control:
    part, claim, painting = duet.parts[i], duet.claims[i], editor.session.painting

    def move(label: str, name: Move) -> Control:
        return button(label, Play(name, part.name), name=f"{label} {part.name}")

    if claim.holder:
        state = f"{claim.state.capitalize()} by {editor.name_of(claim.holder)}"
    else:
        either = part.painter == "either"
        state = "For either of you" if either else f"Suggested for {editor.name_of(part.painter)}"
        if waits := duet.waits_for(i):
            state += f", best after {', '.join(str(k + 1) for k in waits)}"
    if marks := duet.marks(i, painting.marks):
        state += f" · {counted(len(marks))}"
    tool = "wash" if part.brush and part.brush.fill else "stroke"
    if claim.state != "taken":
        moves = [move("Reopen" if claim.finished else "Take", "take") | {"tool": tool}]
    elif claim.holder == editor.hand:
        back = [move("Resume", "take") | {"tool": tool}] if claim.paused else []
        moves = [*back, move("Finish", "finish"), move("Release", "release")]
    else:
        moves = [move("Put back", "free")]
    holder = claim.holder and painting.painter(claim.holder).kind
    text = "" if claim.finished else part.brief
    return card(f"{i + 1}. {part.name}", text, moves, state=state, holder=holder, finished=claim.finished)
