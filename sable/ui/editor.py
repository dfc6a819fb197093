"""What the controls do. Every change to the painting leaves here as a command."""

import re
from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from sable.commands import COMMANDS, Command
from sable.commands.marks import TimedStroke
from sable.document.mark import Mark
from sable.document.parsing import read
from sable.document.refusal import Refusal, choose
from sable.document.settings import Author, Gesture
from sable.document.sheet import KeptBrush
from sable.session.duet import moves
from sable.session.duet.scores import SCORES
from sable.session.history import Step
from sable.session.session import Session
from sable.session.unread import UnreadEvents
from sable.session.workspace import Reference, dab, loaded
from sable.storage import files, links
from sable.ui import field_paths
from sable.ui.view_options import ViewOptions

Tool = Literal["stroke", "wash", "erase", "select", "pan"]

# What a control may send in place of a command's name.
BRUSH = "brush"
"""Loads the brush, which is no part of the painting."""
LOOKS = "looks"
"""Changes only what the person sees."""
SELECTED = "selected"
"""Revises the selected marks. The panel may be a click behind, so it cannot name them."""

_BLADE = TimedStroke(path="M 0 0", lift=True, water=0, opacity=1, gesture=Gesture(pressure=(0.7, 0.7)))


class Editor:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.session = Session(clock=clock)
        self.tool: Tool = "stroke"
        self.hand: Author = "human"
        """Who is at the pointer. It is only ever told, never guessed."""
        self.looks = ViewOptions()
        self.gesture: object = None
        """What the pointer is in the middle of, kept here so that cancelling can end any kind."""
        self.picking_for: tuple[str, ...] = ()
        """The marks that were selected when picking began, which the agent may since have changed."""
        self._clock = clock
        self._saved = self._state()

    @property
    def brush(self) -> Mark:
        """The dab that the brush would make."""
        brush = dab(self.session.table.brush, self.session.painting)
        if self.tool == "erase":
            width = brush.width or self.session.medium.brushes[brush.brush]
            return dab(replace(_BLADE, width=width, layer=brush.layer), self.session.painting)
        return replace(brush, fill=self.tool == "wash")

    @property
    def kept(self) -> KeptBrush | None:
        """The kept brush that is in hand."""
        name = self.session.table.brush.tool
        return self.session.sheet.keeps(name) if name and self.paints else None

    @property
    def paints(self) -> bool:
        return self.tool in ("stroke", "wash")

    @property
    def selected(self) -> list[Mark]:
        """The selected marks as the canvas shows them, with any change that is still under the hand."""
        marks = self.session.drafted.marks if self.session.table.selection else {}
        return [marks[mark.id] for mark in self.session.selection if mark.id in marks]

    @property
    def unsaved(self) -> bool:
        return self._state() != self._saved

    def take_up(self, tool: Tool) -> None:
        self.tool, self.looks = tool, replace(self.looks, picking="nothing")
        if tool != "pan":
            self.session.set_table(self.hand, selection=())

    def hand_over(self, to: Author) -> None:
        self.cancel()
        self.hand = to

    def type(self, typing: bool) -> None:
        self.session.typing = typing

    def change(self, command: str, arguments: dict[str, Any], done: bool = True) -> None:
        """Do a command, or only show it while the control that sends it is still held."""
        session = self.session
        if command == LOOKS:
            self.looks = read(msgspec.to_builtins(self.looks) | arguments, ViewOptions)
            if "picking" in arguments:
                self.picking_for = session.table.selection if self.tool == "select" else ()
        elif command == BRUSH and "pigment" in arguments and (kept := self.kept):
            # The well mixes by parts itself, and sends the whole mixture.
            load = {"name": kept.name, "pigment": arguments["pigment"], "rinse": self.looks.mixing}
            self.send("keep", load, done)
        elif command == BRUSH:
            changes = _whole(self.brush, arguments)
            session.set_table(self.hand, brush=loaded(session.table.brush, changes, session.painting))
        elif command == SELECTED:
            changes = _whole(self._selection()[0], arguments)
            cleared = [name for name, value in changes.items() if value is None or name == "grade"]
            self.act("revise", changes | {"clear": cleared}, done)
        else:
            self.send(command, _whole(session.sheet, arguments), done)

    def keep_brush(self, arguments: dict[str, Any]) -> None:
        """And take it in hand."""
        self.send("keep", arguments, done=True)
        self.change(BRUSH, {"tool": arguments["name"]})

    def act(self, command: str, arguments: dict[str, Any] | None = None, done: bool = True) -> None:
        """A command on the selected marks. Copies that it makes are selected in their place."""
        ids, first = [mark.id for mark in self._selection()], self.session.history.next_number
        step = self.send(command, {"ids": ids} | (arguments or {}), done)
        if step and (copies := tuple(mark.id for mark in step.change.put if mark.number >= first)):
            self.session.set_table(self.hand, selection=copies)

    def send(self, command: str, arguments: dict[str, Any], done: bool) -> Step | None:
        try:
            return self.offer(read(arguments, choose("command", command, COMMANDS)), done)
        except Refusal:
            self.drop_draft()
            raise

    def offer(self, command: Command, done: bool) -> Step | None:
        if not done:
            self.session.draft(command, self.hand)
            return None
        self.drop_draft()
        return self.session.do(command, self.hand)

    def drop_draft(self) -> None:
        """Stop showing a control's change. A stroke stays, since the control may be in the other hand."""
        if self.gesture is None:
            self.session.draft(None)

    def cancel(self) -> None:
        """Drop the gesture in progress, leaving the painting as it was."""
        self.gesture = None
        self.session.draft(None)

    def undo(self) -> None:
        self.session.undo(self.hand)

    def redo(self) -> None:
        self.session.redo(self.hand)

    def set_reference(self, reference: Reference | None = None) -> None:
        self.session.set_table(self.hand, reference=reference)
        self.looks = replace(self.looks, reference="beside")

    def uncrop_reference(self) -> None:
        if reference := self.session.table.reference:
            self.session.set_table(self.hand, reference=replace(reference, crop=None))

    def start_duet(self, score: str | None = None) -> None:
        """With no score, end it."""
        if score and self.session.table.duet:
            raise Refusal("The agent has just begun a duet.")
        moves.start(self.session, choose("score", score, SCORES) if score else None, self.hand)

    def play(self, move: moves.Move, part: str) -> None:
        """Taking a part loads the brush that it suggests."""
        session = self.session
        played = moves.board(session).parts[moves.play(session, move, part, self.hand)]
        if move == "take" and (brush := moves.brush_for(played, session.painting)):
            session.set_table(self.hand, brush=brush)

    def file_name(self, extension: str) -> str:
        words = re.findall(r"\w+", self.session.sheet.title.lower())
        return f"{'-'.join(words)[:60] or 'painting'}.{extension}"

    def save(self) -> dict[str, str]:
        self._saved = self._state()
        return {"name": self.file_name("sable"), "text": files.to_text(self.session)}

    def link(self) -> str:
        return links.to_link(self.session.painting, self.session.table.duet)

    def open(self, discard: bool, text: str | None = None, link: str | None = None) -> bool:
        """Put a file's painting, a link's or a blank sheet on the easel."""
        if link is not None:
            return self.put_up(links.easel_of(link, self._clock), discard)
        session = Session(clock=self._clock) if text is None else files.from_text(text, self._clock)
        return self.put_up(session, discard)

    def put_up(self, session: Session, discard: bool) -> bool:
        """False if that would lose work unasked. The page lets it discard what it has stored."""
        if self.unsaved and not discard:
            return False
        listening, self.session = self.session.news.listening, session
        self._saved = self._state()
        self.cancel()
        self.looks = replace(self.looks, picking="nothing", mixing=False)
        session.news = UnreadEvents(opened=self.hand == "human" and listening, listening=listening)
        return True

    def _state(self) -> object:
        return self.session.history.at, self.session.table.duet, self.session.table.versions

    def _selection(self) -> list[Mark]:
        if not (marks := self.session.selection):
            self.drop_draft()
            gone = self.session.table.selection
            raise Refusal("That mark is no longer on the sheet." if gone else "Select a mark first.")
        return marks


def _whole(record: object, arguments: dict[str, Any]) -> dict[str, Any]:
    return {
        name: whole
        for field, value in arguments.items()
        for name, whole in field_paths.changes(record, field, value).items()
    }
