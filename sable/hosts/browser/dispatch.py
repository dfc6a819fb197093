"""Answers the page's requests, and keeps it supplied with the view-model and with what it is to store."""

import asyncio
import gc
import json
import operator
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any

import msgspec
from pyodide.ffi import to_js

from sable.document.painter import AGENT, PERSON
from sable.document.refusal import Refusal
from sable.hosts.browser import codec
from sable.hosts.browser import protocol as p
from sable.hosts.browser.frames import Frames
from sable.hosts.browser.gallery_store import BrowserStore
from sable.hosts.browser.scheduler import WorkerScheduler, let_messages_in
from sable.hosts.browser.slow_requests import SlowRequests
from sable.imaging.picture import Picture
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.storage import files, journal, links
from sable.storage.gallery import Gallery
from sable.tools import receipts
from sable.tools.receipts import Delivery
from sable.tools.toolbox import Result, Toolbox, refused
from sable.ui.actions import Action, Draw, Request
from sable.ui.agent_status import AgentStatus
from sable.ui.controller import Controller, Feedback

_TICK_S, _REPLAY_TICK_S = 0.25, 0.04
_AnyRequest: Any = reduce(operator.or_, p.REQUESTS)


class Host:
    """The worker's end of the protocol. `post` sends the page JSON text and an array of byte arrays."""

    def __init__(self, post: Callable[[str, Any], None], storage: Any) -> None:
        self._post_text, self._ui = post, Controller(time.monotonic)
        self._editor, self._session = self._ui.editor, self._ui.editor.session
        self._scheduler = WorkerScheduler(
            self._take_turn, lambda error: self._post(p.Notice(_fault(error), fault=True))
        )
        self._pictures = Pictures(self._session, self._editor.cache, codec, self._scheduler)
        gallery = Gallery(BrowserStore(storage))
        self._toolbox = Toolbox(self._session, AGENT.id, self._pictures, gallery)
        self._slow = SlowRequests(self._editor, self._pictures, gallery, self._scheduler, self._post)
        self._frames, self._journal = Frames(self._ui, self._post), journal.Journal(self._session)
        self._agent, self._calling = AgentStatus(time.monotonic), asyncio.Lock()
        self._awaited: set[str] = set()
        """The keys of the calls whose callers are waiting."""
        self._unreported: Delivery | None = None
        """That of the call in progress, until the page has been told of its step."""
        self._inbox: list[tuple[int, Request]] = []
        self._heard, self._heard_at = 0, 0.0
        self._view: dict[str, Any] = {}
        self._view_is_behind = True
        self._tools_state: object = None
        self._laid_out_for: object = None
        self._tab = self._tab_state()
        self._session.listeners.append(lambda _event: self._changed())
        # What has been imported is here for good, and a painting is tens of thousands of objects in no
        # cycle. Looking through them for garbage took a quarter of the time to open one.
        gc.freeze()
        gc.set_threshold(50_000)
        for work in (self._let_time_pass(), self._warm_up(), self._refine_stands()):
            self._scheduler.start(work)

    def receive(self, text: str) -> None:
        """Quick requests wait for the next slice, so that of many drafts only the last is drawn."""
        fields = json.loads(text)
        key = fields.pop("id")
        try:
            request = msgspec.convert(fields, _AnyRequest)
        except msgspec.ValidationError as error:
            self._post(p.Answer(key, refusal=_fault(error)))
            return
        if isinstance(request, p.Call):
            self._awaited.add(request.delivery.key)
        if isinstance(request, p.SlowRequest):
            self._scheduler.start(self._answer_slowly(key, request))
        else:
            self._inbox.append((key, request))
            self._scheduler.wake()

    def _take_turn(self) -> tuple[bool, bool]:
        # In wet paint each draft disturbs its neighbours, so a hand that never rests leaves the canvas never
        # finished. The later a tool's answer is, the less often the hand's drafts are taken.
        only_drafts = all(getattr(request, "done", True) is False for _, request in self._inbox)
        put_off = only_drafts and time.monotonic() - self._heard_at < self._scheduler.overdue_s / 4
        with self._answering([] if put_off else self._take_inbox()):
            # The paint is sent before the panels, unless the page needs those to lay out a new sheet.
            if self._laid_out_for != (sheet := (self._session.openings, self._session.sheet.ground)):
                self._laid_out_for = sheet
                self._show_panels()
            return self._frames.draw(self._heard)

    def _hear(self) -> None:
        with self._answering(self._take_inbox()):
            pass

    def _take_inbox(self) -> list[tuple[int, Request]]:
        requests, self._inbox = self._inbox, []
        return requests

    @contextmanager
    def _answering(self, requests: list[tuple[int, Request]]) -> Iterator[None]:
        """Carry out some requests, and afterwards send the panels and the answers."""
        answers = []
        for key, request in requests:
            try:
                answers.append(p.Answer(key, self._answer(request)))
            except Exception as error:
                answers.append(p.Answer(key, refusal=_fault(error)))
            self._heard, self._heard_at = key, time.monotonic()
            # A stroke under the hand changes no panel, and comes sixty times a second.
            self._view_is_behind |= not isinstance(request, Draw) or request.done
        try:
            yield
        finally:
            try:  # The panels go first: a control that has its answer goes back to showing the view's value.
                self._show_panels()
            finally:
                for answer in answers:
                    self._post(answer)

    def _answer(self, request: Request) -> object:
        match request:
            case Action():
                if not isinstance(value := self._ui.do(request), Feedback):
                    return value
                self._post(p.Notice(value.text))
            case p.Tools(fixed):
                return self._toolbox.descriptors(fixed=fixed)
            case p.Agent(clients):
                self._agent.connected(clients)
            case p.Cancel(key):
                self._awaited.discard(key)
            case p.Delivered(delivery):
                self._toolbox.delivered(delivery)
            case p.Open():
                return self._open(request)
            case p.Resume(state):
                self._session.pointer, self._editor.tool = state.hand, state.tool
                self._toolbox.events.resume(state.unread)
            case p.Look():
                self._frames.look(request)
            case p.Glimpse(link):
                self._frames.glimpse(link)
        return None

    def _open(self, request: p.Open) -> bool:
        if request.parts is not None:
            other = journal.restored(request.parts)
        elif request.link is not None:
            other = links.session_of(request.link)
        else:
            other = Session() if request.text is None else files.from_text(request.text)
        self._keep()  # The last change to the sheet that is about to go.
        listening = self._toolbox.events.unread.listening
        if opened := self._editor.put_up(other, request.discard):
            self._journal.begin(request.stored_as)
            self._post(p.Sheet(request.stored_as))
            if request.stored_as and not listening:  # A new tab on an old sheet.
                self._toolbox.events.catch_up()
        return opened

    async def _answer_slowly(self, key: int, request: p.SlowRequest) -> None:
        try:
            self._hear()  # It must find what the person did before it was asked.
            work = self._call(request) if isinstance(request, p.Call) else self._slow.answer(request)
            answer = p.Answer(key, await work)
        except Exception as error:
            answer = p.Answer(key, refusal=_fault(error))
        self._post(answer)

    async def _call(self, request: p.Call) -> Result:
        """Run a tool, after those that were called before it."""
        async with self._calling:
            call, delivery = self._agent.begin(request.name, request.route), request.delivery
            try:
                self._hear()
                if what := request.not_json:
                    raise Refusal(f"{what}, which cannot be sent as JSON; change it or leave it out.")
                if delivery.key not in self._awaited:
                    raise Refusal("The call was cancelled before it began.")
                if request.sheet not in (None, self._journal.id):
                    self._toolbox.events.doubt(PERSON.id)
                self._unreported, by_mcp = delivery, request.route == "mcp"
                result = await self._toolbox.call(
                    request.name, request.arguments, delivery, sees_images=by_mcp
                )
                if not by_mcp:  # The relay says when its client has had the result.
                    self._hear()
                    if delivery.key in self._awaited:
                        self._toolbox.delivered(delivery)
            except Exception as error:
                result = refused(_fault(error))
            self._awaited.discard(delivery.key)
            call.end(result["content"][0]["text"], refused="isError" in result)
            self._changed()
            self._show_panels()  # Before the answer, so that the agent finds the list of tools up to date.
            return result

    def _changed(self) -> None:
        self._view_is_behind = True
        self._scheduler.wake()

    def _tab_state(self) -> p.TabState:
        return p.TabState(self._session.pointer, self._editor.tool, self._toolbox.events.unread)

    def _keep(self) -> None:
        entry, tab = self._journal.entry(), self._tab_state()
        if entry or tab != self._tab:
            self._post(p.Keep(entry, tab))
            self._tab = tab
        if self._unreported and (receipt := receipts.held(self._session, self._unreported)):
            self._post(p.Acted(receipt.key, receipts.in_words(self._session, receipt)))
            self._unreported = None

    def _show_panels(self) -> None:
        self._keep()
        view = {"agent": self._agent.view()}
        if self._view_is_behind:
            self._view_is_behind = False
            view |= self._ui.view()
            if (state := self._toolbox.state()) != self._tools_state:
                self._tools_state = state
                self._post(p.Toolbox(self._toolbox.descriptors()))
        if changed := {name: section for name, section in view.items() if section != self._view.get(name)}:
            self._view |= changed
            self._post(p.View(changed))

    async def _warm_up(self) -> None:
        await asyncio.sleep(0.1)  # The paper and the controls come first.
        for _ in self._session.medium.warm_up():
            await let_messages_in()

    async def _refine_stands(self) -> None:
        while True:
            await asyncio.sleep(_TICK_S)
            if (rough := self._session.workspace.reference) and rough.stand and rough.rough:
                clean = await self._pictures.view_of(rough.stand, rough=False)
                if self._session.workspace.reference is rough:
                    self._session.update(reference=clean)
                    self._changed()

    async def _let_time_pass(self) -> None:
        last_second = 0
        while True:
            await asyncio.sleep(_REPLAY_TICK_S if self._ui.replay and self._ui.replay.playing else _TICK_S)
            if self._ui.advance_replay():
                self._changed()
            if (second := int(time.monotonic())) != last_second and self._editor.gesture is None:
                self._view_is_behind |= bool(self._view.get("bar", {}).get("wet", {}).get("timeLeft"))
            last_second = second
            self._show_panels()
            if not (self._scheduler.drawing.locked() or self._calling.locked()):
                self._frames.shine(second)

    def _post(self, message: p.Message, pictures: Sequence[Picture] = ()) -> None:
        text = json.dumps(msgspec.to_builtins(message))
        self._post_text(text, to_js([codec.copied_out(picture) for picture in pictures]))


def _fault(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    traceback.print_exception(error)
    return f"Sable met a fault of its own ({type(error).__name__}: {error})."
