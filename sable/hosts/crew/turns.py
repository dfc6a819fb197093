"""Whose turn it is. The log records each action with the state of its file and of the painting."""

import hashlib
import time
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from sable.document.refusal import Refusal
from sable.document.settings import canonical
from sable.hosts.crew import markdown_files
from sable.session.session import Session
from sable.storage import disk
from sable.storage.migrations import version_1

PAINTING, LOG = "painting.sable", "log.jsonl"

Action = Literal["planned", "briefed", "painted", "looked", "reviewed"]

_FOLDERS: dict[Action, str] = {
    "briefed": "briefs",
    "painted": "reports",
    "looked": "critiques",
    "reviewed": "critiques",
}
_FINAL = "final"


class LogEntry(msgspec.Struct, frozen=True):
    action: Action = msgspec.field(name="deed")
    turn: str
    """A stage's number or "final", with -2, -3 and so on for later rounds of it."""
    time: str
    file: str
    """A hash of the action's file, as `painting` is of the painting."""
    painting: str
    marks: int
    next_number: int
    strokes: int = 0
    """How many marks the Hand added."""
    passed: bool = False
    stages: int = 0
    """How many stages the plan had by then."""
    version: int = 1
    """The version of the painting's hash, which is the same throughout a log."""

    @property
    def stage(self) -> str:
        return self.turn.partition("-")[0]


class Crew:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        if not (folder / LOG).exists():
            raise Refusal(f"{folder} has no {LOG}; make a crew's folder with `sable crew init`.")
        try:
            self.log = msgspec.json.Decoder(LogEntry).decode_lines((folder / LOG).read_bytes())
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Refusal(f"{LOG} is damaged: {error}. Only `sable crew log` should write it.") from None
        self._session = disk.load(folder / PAINTING) if (folder / PAINTING).exists() else Session()
        painting = self._session.painting
        sheet = painting.sheet
        layers = [(layer.id, layer.visible, layer.opacity) for layer in sheet.layers]
        self._version = self.log[0].version if self.log else 2
        if self._version > 1:  # A number may be stored as 1 or as 1.0.
            layers = [(key, visible, float(opacity)) for key, visible, opacity in layers]
            sheet = replace(sheet, aged=float(sheet.aged))
        marks = {key: version_1.as_stored(mark) for key, mark in painting.marks.items()}
        rest = layers, sheet.paper, sheet.shape, sheet.aged, sheet.show_pencil
        seen = (marks, *rest) if self._version == 1 else canonical((*painting.marks.values(), *rest))
        self._painting = _hash(msgspec.json.encode(seen))

    def record(self, action: Action, turn: str) -> str:
        """Add an action to the log if it is in order, and say what comes next."""
        if action != "planned":
            self.verify()
            if (action, turn) not in self._allowed():
                raise Refusal(f"It is not the time for `{action} {turn}`. {self.next()}")
        entry = LogEntry(
            action=action,
            turn="" if action == "planned" else turn,
            time=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            file=self._file(action, turn),
            painting=self._painting,
            marks=len(self._session.painting.marks),
            next_number=self._session.painting.ledger.next_number,
            strokes=self._added() if action == "painted" else 0,
            version=self._version,
            stages=len(self._budgets()),
            passed=action == "reviewed"
            and markdown_files.passes(self._folder, _name(action, turn), self._session.sheet),
        )
        self.log.append(entry)
        self.verify()
        disk.write_whole(self._folder / LOG, [msgspec.json.Encoder().encode_lines(self.log)])
        if action != "looked":
            return self.next()
        # The Eye is handed what the others wrote only now that it has said what it sees.
        reports = [_name("briefed", turn), _name("painted", turn)]
        names = [markdown_files.PLAN] if entry.stage == _FINAL else reports
        handed = [f"== {name} ==\n{markdown_files.text_of(self._folder, name)}\n" for name in names]
        return "\n".join([*handed, self.next()])

    def verify(self) -> None:
        """Refuse unless every action was in order, within its budget, and has its file as it was."""
        if not self.log:
            return
        if not (plans := [entry for entry in self.log if entry.action == "planned"]):
            raise Refusal(f"{LOG} is damaged: it has no plan. Only `sable crew log` should write it.")
        if plans[-1].file != self._file("planned", ""):
            plan = markdown_files.PLAN
            raise Refusal(f"{plan} has changed since it was logged; run `sable crew log planned` again.")
        budgets = self._budgets()
        for i, entry in enumerate(turns := self._turns()):
            name = _name(entry.action, entry.turn)
            if (entry.action, entry.turn) not in _allowed(turns[:i], entry.stages):
                raise Refusal(f"{LOG} has `{entry.action} {entry.turn}` out of turn.")
            if entry.stage != _FINAL and int(entry.stage) > len(budgets):
                raise Refusal(f"{markdown_files.PLAN} has lost stage {entry.stage}, once begun; put it back.")
            if entry.file != self._file(entry.action, entry.turn):
                what = "What was seen" if entry.action == "looked" else "It"
                raise Refusal(f"{name}: {what} has changed since it was logged; put it back.")
            if entry.action in ("looked", "reviewed") and entry.painting != turns[i - 1].painting:
                when = f"before `{entry.action} {entry.turn}`"
                raise Refusal(f"The painting changed outside the Hand's turn, {when}; undo that.")
        for stage, budget in enumerate(budgets, 1):
            if (used := self._used(stage)) > budget:
                raise Refusal(
                    f"Stage {stage} has {used} strokes, and a budget of {budget}. "
                    "The Hand removes some, or the Director raises the budget and logs the plan again."
                )

    @property
    def finished(self) -> bool:
        last = next(reversed(self._turns()), None)
        if not (last and last.stage == _FINAL and last.passed):
            return False
        return last.painting == self._painting and not self._owed()

    def next(self) -> str:
        if self.finished:
            return "The painting is finished: it has passed its final review."
        if not self.log:
            return f"Next: the Director writes {markdown_files.PLAN}, and runs `sable crew log planned`."
        ways = [self._way(action, turn) for action, turn in self._allowed()]
        if len(ways) > 1:  # Two roles would otherwise each take it for their turn.
            return f"Next: the Director chooses. Either {'; or '.join(ways)}."
        return f"Next: {ways[0]}."

    def _way(self, action: Action, turn: str) -> str:
        who = {"briefed": "Director", "painted": "Hand"}.get(action, "Eye")
        stage, name = turn.partition("-")[0], _name(action, turn)
        if who == "Eye":
            name = f"{'Seen' if action == 'looked' else 'Faults and a Verdict'} in {name}"
        elif stage != _FINAL:
            name += f" ({self._budgets()[int(stage) - 1] - self._used(int(stage))} strokes left)"
        return f"the {who} writes {name}, and runs `sable crew log {action} {turn}`"

    def _owed(self) -> bool:
        """Whether a stage has been added to the plan and not painted."""
        return len({entry.stage for entry in self._turns()} - {_FINAL}) < len(self._budgets())

    def _allowed(self) -> list[tuple[Action, str]]:
        turns = self._turns()
        allowed = _allowed(turns, len(self._budgets())) if self.log else []
        # If it was touched after its review, only a brief can account for that.
        touched = turns and turns[-1].action == "reviewed" and turns[-1].painting != self._painting
        return [each for each in allowed if each[0] == "briefed"] if touched else allowed

    def _turns(self) -> list[LogEntry]:
        return [entry for entry in self.log if entry.action != "planned"]

    def _budgets(self) -> list[int]:
        return markdown_files.budgets(self._folder, self._session.sheet)

    def _used(self, stage: int) -> int:
        return sum(entry.strokes for entry in self.log if entry.stage == str(stage))

    def _added(self) -> int:
        since = max((entry.next_number for entry in self.log if entry.action == "painted"), default=0)
        return sum(mark.number >= since for mark in self._session.painting.marks.values())

    def _file(self, action: Action, turn: str) -> str:
        text = markdown_files.text_of(self._folder, name := _name(action, turn))
        return _hash((markdown_files.section(text, "Seen", name) if action == "looked" else text).encode())


def _allowed(turns: list[LogEntry], stages: int) -> list[tuple[Action, str]]:
    def round_of(stage: object) -> str:
        had = len({entry.turn for entry in turns if entry.stage == str(stage)})
        return f"{stage}-{had + 1}" if had else str(stage)

    if not turns:
        return [("briefed", "1")]
    last = turns[-1]
    follows: dict[Action, Action] = {"briefed": "painted", "painted": "looked", "looked": "reviewed"}
    if last.action in follows:
        return [(follows[last.action], last.turn)]
    reached = max(int(entry.stage) for entry in turns if entry.stage != _FINAL)
    if last.stage != _FINAL and not last.passed:
        return [("briefed", round_of(last.stage))]
    onward: list[tuple[Action, str]] = [("briefed", round_of(reached + 1))] if reached < stages else []
    if not onward and last.stage != _FINAL:
        onward = [("looked", round_of(_FINAL))]
    return [*onward, ("briefed", round_of(reached))]


def _name(action: Action, turn: str) -> str:
    return markdown_files.PLAN if action == "planned" else f"{_FOLDERS[action]}/{turn}.md"


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
