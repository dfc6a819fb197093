"""What the controls do. Every change to the painting leaves here as a command."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from sable.commands import COMMANDS, Command
from sable.commands.marks import TimedStroke
from sable.document.mark import Mark
from sable.document.names import file_name, isolated
from sable.document.painter import PERSON
from sable.document.parsing import read
from sable.document.refusal import Refusal, choose
from sable.document.settings import Gesture
from sable.document.sheet import KEPT_SETTINGS, KeptBrush
from sable.rendering.cache import RenderCache
from sable.session.describing import name_of
from sable.session.duet import moves
from sable.session.duet.scores import SCORES
from sable.session.history import Step
from sable.session.painter_state import PainterState, dab, loaded
from sable.session.reference import Reference
from sable.session.session import Session
from sable.session.workspace import Version
from sable.storage import files
from sable.ui import field_paths
from sable.ui.actions import Tool
from sable.ui.view_options import LOG_PAGE, ViewOptions

# What a control may send in place of a command's name.
BRUSH = "brush"
"""Loads the brush, which is no part of the painting."""
OPTIONS = "options"
"""Changes only what the person sees."""
SELECTED = "selected"
"""Revises the selected marks. The panel may be a click behind, so it cannot name them."""

_BLADE = TimedStroke(path="M 0 0", lift=True, water=0, opacity=1, gesture=Gesture(pressure=(0.7, 0.7)))


class Editor:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.session = Session(clock=clock)
        self.cache = RenderCache(self.session)
        self.tool: Tool = "stroke"
        self.options = ViewOptions()
        self.gesture: object = None
        """What the pointer is in the middle of, kept here so that cancelling can end any kind."""
        self.picking_for: tuple[str, ...] = ()
        """The marks that were selected when picking began."""
        self.dismissed: list[tuple[str, ...]] = []
        """Other painters' selections that the person has asked not to see."""
        self.forgotten: dict[str, Version] = {}
        """The versions whose names the person has forgotten on this sheet, and can put back."""
        self.former_reference: Reference | None = None
        """The reference that the person last replaced or removed on this sheet."""
        self._saved = self._state()

    @property
    def hand(self) -> str:
        """The id of the painter at the pointer."""
        return self.session.pointer

    @property
    def state(self) -> PainterState:
        return self.session.state_of(self.hand)

    @property
    def brush(self) -> Mark:
        """The dab that the brush would make."""
        brush = dab(self.state.brush, self.session.painting)
        if self.tool == "erase":
            blade = replace(_BLADE, width=self.session.medium.width_of(brush), layer=brush.layer)
            return dab(blade, self.session.painting)
        return replace(brush, fill=self.tool == "wash")

    @property
    def kept(self) -> KeptBrush | None:
        """The kept brush that is in hand."""
        return self.session.sheet.keeps(name) if (name := self.state.brush.tool) and self.paints else None

    @property
    def paints(self) -> bool:
        return self.tool in ("stroke", "wash")

    @property
    def selection(self) -> list[Mark]:
        return self.session.selection(self.hand)

    @property
    def selected(self) -> list[Mark]:
        """The selected marks as the canvas shows them, with any change that is still under the hand."""
        marks = self.session.drafted.marks if self.state.selection else {}
        return [marks[mark.id] for mark in self.selection if mark.id in marks]

    @property
    def pointed(self) -> dict[str, list[Mark]]:
        """The marks that other painters have selected, by painter."""
        states = self.session.workspace.painters.items()
        others = (key for key, state in states if not any(state.selection is each for each in self.dismissed))
        return {key: marks for key in others if key != self.hand and (marks := self.session.selection(key))}

    @property
    def unsaved(self) -> bool:
        return self._state() != self._saved

    def name_of(self, painter: str) -> str:
        return isolated(name_of(self.session.history.painting, painter, PERSON.id))

    def select(self, ids: Iterable[str]) -> None:
        self.session.select(ids, self.hand)

    def take_up(self, tool: Tool) -> None:
        if tool not in ("pan", self.tool):
            self.select(())
        self.tool, self.options = tool, replace(self.options, picking="nothing")

    def hand_over(self, to: str) -> None:
        self.cancel()
        self.session.pointer = to

    def change(self, command: str, arguments: dict[str, Any], done: bool = True) -> None:
        """Do a command, or only show it while the control that sends it is still held."""
        if command == OPTIONS:
            self.options = read(msgspec.to_builtins(self.options) | arguments, ViewOptions)
            if "picking" in arguments:
                self.picking_for = self.state.selection if self.tool == "select" else ()
        elif command == BRUSH and "pigment" in arguments and (kept := self.kept):
            # The well mixes by parts itself, and sends the whole mixture.
            load = {"name": kept.name, "pigment": arguments["pigment"], "rinse": self.options.mixing}
            self.send("keep", load, done)
        elif command == BRUSH:
            brush = loaded(self.state.brush, _whole(self.brush, arguments), self.session.painting)
            self.session.set_state(self.hand, brush=brush)
        elif command == SELECTED:
            changes = _whole(self._selection()[0], arguments)
            cleared = [name for name, value in changes.items() if value is None or name == "grade"]
            self.act("revise", changes | {"clear": cleared}, done)
        else:
            self.send(command, _whole(self.session.sheet, arguments), done)

    def keep_brush(self) -> None:
        """Make a kept brush like the one in hand, and take it up."""
        name = next(name for n in count(1) if not self.session.sheet.keeps(name := f"Brush {n}"))
        settings = {field: getattr(self.brush, field) for field in KEPT_SETTINGS}
        self.send("keep", settings | {"name": name}, done=True)
        self.change(BRUSH, {"tool": name})

    def act(self, command: str, arguments: dict[str, Any], done: bool = True) -> None:
        """Send a command on the selected marks. Copies that it makes are selected in their place."""
        step = self.send(command, {"ids": [mark.id for mark in self._selection()]} | arguments, done)
        if step and step.change.marks.added:
            self.select(mark.id for mark in step.change.marks.added)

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
            self.session.draft(None, self.hand)

    def cancel(self) -> None:
        """Drop the gesture in progress, leaving the painting as it was."""
        self.gesture = None
        self.session.draft(None, self.hand)

    def set_reference(self, reference: Reference | None) -> None:
        if (present := self.session.workspace.reference) != reference:
            self.former_reference = present
        self.session.set_reference(reference, self.hand)
        self.options = replace(self.options, reference="beside")

    def uncrop_reference(self) -> None:
        if reference := self.session.workspace.reference:
            self.session.set_reference(replace(reference, crop=None), self.hand)

    def start_duet(self, name: str | None) -> None:
        """Begin a duet from a score's name, or with None end it."""
        if name and self.session.sheet.duet:
            raise Refusal("A duet has just been begun.")
        moves.start(self.session, choose("score", name, SCORES) if name else None, self.hand)

    def play(self, move: moves.Move, part: str) -> None:
        """Make a move in the duet. Taking a part loads the brush that it suggests."""
        played = moves.board(self.session).parts[moves.play(self.session, move, part, self.hand)]
        if move == "take" and (brush := moves.brush_for(played, self.session.painting)):
            self.session.set_state(self.hand, brush=brush)

    def save(self) -> dict[str, str]:
        self._saved = self._state()
        return {"name": file_name(self.session.sheet.title, "sable"), "text": files.to_text(self.session)}

    def put_up(self, other: Session, discard: bool) -> bool:
        """Open another painting. False if that would lose work unasked."""
        if self.unsaved and not discard:
            return False
        self.cancel()
        self.session.open(other, self.hand)
        self._saved, self.forgotten, self.former_reference = self._state(), {}, None
        self.options = replace(self.options, picking="nothing", mixing=False, log_length=LOG_PAGE)
        return True

    def _state(self) -> object:
        """All that would be lost with the sheet. A stand's view changes unasked, so the stand counts."""
        history, workspace = self.session.history, self.session.workspace
        reference = workspace.reference and (workspace.reference.stand or workspace.reference)
        return history.at, len(history.steps), history.painting.ledger.claims, workspace.versions, reference

    def _selection(self) -> list[Mark]:
        if not (marks := self.selection):
            self.drop_draft()
            gone = self.state.selection
            raise Refusal("That mark is no longer on the sheet." if gone else "Select a mark first.")
        return marks


def _whole(record: object, arguments: dict[str, Any]) -> dict[str, Any]:
    changes = (field_paths.changes(record, field, value) for field, value in arguments.items())
    return {name: whole for each in changes for name, whole in each.items()}
