"""Answers the page's requests, and draws in the time between them.

web/engine/client.js is the other end, and lists the messages.
"""

import asyncio
import gc
import json
import math
import time
import traceback
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import js
from pyodide.ffi import to_js

from sable.document.refusal import Refusal
from sable.hosts.browser import codec
from sable.hosts.browser.async_actions import AsyncActions
from sable.hosts.browser.frames import Display, draw_a_slice
from sable.hosts.browser.gallery_store import BrowserStore
from sable.imaging.picture import Picture
from sable.media.medium import Work
from sable.session.pictures import Pictures
from sable.storage import journal
from sable.storage.gallery import Gallery
from sable.tools.toolbox import Result, Toolbox, refused
from sable.ui.actions import UiActions
from sable.ui.agent_status import AgentStatus, Route

PATIENCE_S = 3
"""How long a tool may wait for its picture before a moving hand starts to give way to it."""
_TICK_S, _REPLAY_TICK_S = 0.25, 0.04

Post = Callable[[str, Any], None]
"""Sends JSON text to the page, along with an array of byte arrays."""


class Host:
    def __init__(self, post: Post, storage: Any) -> None:
        self._post_text = post
        self._person = UiActions(time.monotonic)
        self._editor, self._display = self._person.editor, Display(self._person, self._post)
        self._inbox: list[dict[str, Any]] = []
        self._heard, self._heard_at = 0, 0.0
        self._tools_due_at: list[float] = []
        self._view: dict[str, Any] = {}
        self._view_is_behind = True
        self._visitors = AgentStatus(time.monotonic)
        self._tools_state: object = None
        self._drawing, self._calling = asyncio.Lock(), asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._actions: dict[str, Callable[..., object]] = {
            "tools": self.tools,
            "restore": self.restore,
            "look": self._display.look,
            "glimpse": self._display.glimpse,
            "offered": self._visitors.offered,
            "relayed": self._visitors.relayed,
        }
        self._gallery, self._journal = Gallery(BrowserStore(storage)), journal.Journal(self._editor.session)
        errands = AsyncActions(self._editor, self._gallery, self._eyes, _finish_aside, self._post)
        self._errands: dict[str, Callable[..., Coroutine[None, None, object]]] = {
            "call": self.call,
            **{name: getattr(errands, name) for name in vars(AsyncActions) if not name.startswith("_")},
        }
        # What has been imported is here for good, and a painting is tens of thousands of objects in no
        # cycle. Looking through them for garbage took a quarter of the time to open one.
        gc.freeze()
        gc.set_threshold(50_000)
        self._start(self._let_time_pass())
        self._start(self._warm_up())
        self._start(self._refine_stands())

    def receive(self, text: str) -> None:
        """Quick requests wait for the next slice, so that of many drafts only the last is drawn."""
        request = json.loads(text)
        if request["action"] in self._errands:
            self._start(self._run_errand(request))
            return
        self._inbox.append(request)
        self._wake()

    def tools(self, fixed: bool = False) -> list[dict[str, Any]]:
        return self._toolbox().descriptors(fixed=fixed)

    async def call(
        self, name: str, route: Route, arguments: object = None, not_json: str | None = None
    ) -> Result:
        """Run a tool, after those called before it. `not_json` tells of a value that could not be sent."""
        async with self._calling:
            call = self._visitors.begin(name, route)
            try:
                self._hear()  # The agent must find what the person did before it called.
                if not_json:
                    raise Refusal(f"{not_json}, which cannot be sent as JSON; change it or leave it out.")
                result = await self._toolbox().call(name, arguments)
            except Exception as error:
                result = refused(_fault(error))
            call.end(result["content"][0]["text"], refused="isError" in result)
            # Before the answer, so that an agent that lists the tools next finds them up to date.
            self._view_is_behind = True
            self._show_panels()
            self._wake()
            return result

    def restore(self, parts: dict[str, str], stored_as: str | None, discard: bool) -> bool:
        """Put up a sheet that the page has stored. With no id, it goes on as a copy."""
        session = journal.restored(parts, time.monotonic)
        if opened := self._editor.put_up(session, discard):
            self._person.end_replay()
            self._journal = journal.Journal(session, stored_as)
            self._post({"type": "sheet", "id": stored_as})
        return opened

    def _keep(self) -> None:
        if self._journal.session is not self._editor.session:
            self._journal = journal.Journal(self._editor.session)
            self._post({"type": "sheet", "id": None})
        if entry := self._journal.entry():
            self._post({"type": "entry", "entry": entry})

    def _eyes(self) -> Pictures:
        # Made each time, because opening a file brings a new easel.
        session = self._editor.session
        steps = [len(session.history.steps)]

        async def finish(work: Work | None) -> None:
            if work is None:
                # A tool takes its step, if any, before it first waits.
                self._display.expect(session, steps.pop() if steps else len(session.history.steps))
                await self._finish_for_tool()
                if session is not self._editor.session:
                    raise Refusal("Another painting was opened meanwhile. Look before you go on.")
            else:
                await _finish_aside(work)

        return Pictures(session, codec, finish, refines=True)

    def _toolbox(self) -> Toolbox:
        return Toolbox(self._editor.session, self._eyes(), self._gallery)

    async def _finish_for_tool(self) -> None:
        self._view_is_behind = True
        self._tools_due_at.append(due_at := time.monotonic() + PATIENCE_S)
        try:
            await self._finish()
        finally:
            self._tools_due_at.remove(due_at)
            self._wake()

    async def _finish(self) -> None:
        """Draw until nothing is left, or with a tool waiting, until the easel's own canvas is finished.

        It returns straight after a slice, so no change can slip in.
        """
        async with self._drawing:
            while not self._take_turn():
                await _let_messages_in()

    def _take_turn(self) -> bool:
        """Hear the person, draw for one slice and show the result."""
        if not self._drafts_must_wait():
            self._hear()
        self._show_panels()
        easel_done, all_done = self._display.draw(self._heard)
        return easel_done if self._tools_due_at else all_done

    def _drafts_must_wait(self) -> bool:
        """In wet paint each draft disturbs its neighbours, so a hand that never rests leaves the canvas
        never finished. The later a tool's answer is, the less often the hand's drafts are taken.
        """
        now = time.monotonic()
        only_drafts = all(request["given"].get("done") is False for request in self._inbox)
        return only_drafts and now - self._heard_at < (now - min(self._tools_due_at, default=math.inf)) / 4

    def _hear(self) -> None:
        requests, self._inbox = self._inbox, []
        answers = []
        for request in requests:
            self._keep()  # The request may put another sheet in this one's place.
            try:
                action, given = request["action"], request["given"]
                value = (
                    self._actions[action](**given)
                    if action in self._actions
                    else self._person.do(action, given)
                )
                outcome = {"value": value}
            except Exception as error:
                outcome = {"refusal": _fault(error)}
            answers.append({"type": "answer", "id": request["id"], **outcome})
            self._heard, self._heard_at = request["id"], time.monotonic()
            # A stroke under the hand changes no panel, and comes sixty times a second.
            self._view_is_behind |= request["action"] != "draw" or request["given"]["done"]
        # The panels go first: a control that has its answer goes back to showing the view's value.
        try:
            self._show_panels()
        finally:
            for answer in answers:
                self._post(answer)

    async def _run_errand(self, request: dict[str, Any]) -> None:
        table = self._editor.session.table
        try:
            self._hear()
            outcome = {"value": await self._errands[request["action"]](**request["given"])}
        except Exception as error:
            outcome = {"refusal": _fault(error)}
        if self._editor.session.table is not table:
            self._view_is_behind = True
            self._wake()
        self._post({"type": "answer", "id": request["id"], **outcome})

    def _show_panels(self) -> None:
        self._keep()
        view = {"visitors": self._visitors.view()}
        if self._view_is_behind:
            self._view_is_behind = False
            view |= self._person.view()
            if (state := self._toolbox().state()) != self._tools_state:
                self._tools_state = state
                self._post({"type": "tools", "tools": self.tools()})
        if changed := {name: section for name, section in view.items() if section != self._view.get(name)}:
            self._view |= changed
            self._post({"type": "view", "view": changed})

    async def _warm_up(self) -> None:
        await asyncio.sleep(0.1)  # The paper and the controls come first.
        for _ in self._editor.session.medium.warm_up():
            await _let_messages_in()

    async def _refine_stands(self) -> None:
        while True:
            await asyncio.sleep(_TICK_S)
            session = self._editor.session
            if (rough := session.table.reference) and rough.stand and rough.rough:
                clean = await self._eyes().view_of(rough.stand, rough=False)
                if session.table.reference is rough:
                    session.set_table("agent", reference=clean)
                    self._view_is_behind = True

    async def _let_time_pass(self) -> None:
        last_second = 0
        while True:
            replay = self._person.replay
            await asyncio.sleep(_REPLAY_TICK_S if replay and replay.playing else _TICK_S)
            if replay and replay.advance():
                self._view_is_behind = True
                self._wake()
            if (second := int(time.monotonic())) != last_second and self._editor.gesture is None:
                self._view_is_behind |= bool(self._view.get("bar", {}).get("wet", {}).get("timeLeft"))
            last_second = second
            self._show_panels()
            if not (self._drawing.locked() or self._calling.locked()):
                self._display.shine(second)

    def _wake(self) -> None:
        if not self._drawing.locked():
            self._start(self._finish())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # The event loop holds tasks only weakly.
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if error := task.exception():
            self._post({"type": "fault", "text": _fault(error)})

    def _post(self, message: dict[str, Any], pictures: Sequence[Picture] = ()) -> None:
        self._post_text(json.dumps(message), to_js([codec.copied_out(picture) for picture in pictures]))


async def _finish_aside(work: Work) -> None:
    while not draw_a_slice(work):
        await _let_messages_in()


async def _let_messages_in() -> None:
    """Wait behind every message from the page, with none of setTimeout's 4 ms clamp.

    asyncio.sleep(0) goes through a message port that Chromium serves ahead of the page's. With it, a
    stroke lagged 800 ms behind the pointer while a batch was drawn.
    """
    if hasattr(js, "scheduler"):
        await js.scheduler.postTask(js.Boolean, priority="background")
    else:
        await asyncio.sleep(0.003)  # Long enough that Pyodide uses a timer.


def _fault(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    traceback.print_exception(error)
    return f"Sable met a fault of its own ({type(error).__name__}: {error})."
