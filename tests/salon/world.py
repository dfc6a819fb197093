"""The salon's operator, its painters and their humans."""

import email
import email.policy
import html
import io
import itertools
import re
import socket
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
from aiosmtpd.controller import Controller
from PIL import Image

from sable.hosts.server.salon import open_calls
from tests.untimed_sable import COMMAND
from tests.waiting import TIMEOUT_S
from tooling.project import ROOT
from tooling.salon import COMMAND as SALON_COMMAND
from tooling.salon import running_salon

STROKE = {"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo"}
_HUMANS = itertools.count()
_NAMES = (
    "Wren " + "".join(letters).title() for letters in itertools.product("bcdfg", "aeiou", "lnrst", "aeo")
)


def client(**options):
    no_reuse = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(timeout=TIMEOUT_S, trust_env=False, limits=no_reuse, **options)


_CLIENT = client()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def operator(*words, folder=None, **options):
    """Run one `sable salon` command as a script would."""
    options = {
        "stdin": subprocess.DEVNULL,
        "cwd": folder,
        "encoding": "utf-8",
        "timeout": TIMEOUT_S,
    } | options
    return subprocess.run([*SALON_COMMAND, *words], capture_output=True, check=False, **options)


def image(answer):
    return Image.open(io.BytesIO(answer.raise_for_status().content))


def words_on(answer):
    """The text of a page, as a person reads it."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", answer.text)).split())


def untimed_salon(*options):
    return running_salon(*options, folder=ROOT, command=[*COMMAND, "salon"])


def strokes(count, row=0):
    return [{"path": f"M {2 * i} {20 + row} l 1 3", "width": 2, "water": 0.2} for i in range(count)]


def at_once(count, request):
    """The answers to request(0), request(1) and so on."""
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(request, range(count)))


def statuses(answers):
    return Counter(answer.status_code for answer in answers)


class Mailbox:
    def __init__(self, port):
        self.port, self.letters = port, []

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.letters.append((envelope.rcpt_tos, letter))
        return "250 OK"

    def code_for(self, address):
        letter = next(letter for to, letter in reversed(self.letters) if to == [address])
        return re.search(r"\d{6}", letter.get_content())[0]


@contextmanager
def smtp_server(mailbox, **options):
    server = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, ready_timeout=TIMEOUT_S, **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()


@dataclass
class World:
    urls: list
    options: tuple
    database: object
    mailbox: Mailbox
    client: httpx.Client = _CLIENT

    def ask(self, method, path, body=None, *, via=0, key=None, headers=None, **more):
        """`via` chooses the process."""
        headers = ({"Authorization": f"Bearer {key}"} if key else {}) | (headers or {})
        return self.client.request(
            method, self.urls[via % len(self.urls)] + path, json=body, headers=headers, **more
        )

    def register(self, name=None, via=0):
        return self.ask("POST", "/api/register", {"name": name or next(_NAMES)}, via=via)

    def painter(self, claimed=True, name=None):
        painter = Painter(self, self.register(name).json())
        if claimed:
            painter.claim(email=painter.email)
            assert "is claimed" in painter.claim(code=self.mailbox.code_for(painter.email), via=1).text
        return painter

    def call(self, title="Weather", brief="Paint some."):
        with self.database.begin() as db:
            return open_calls.open_call(db, title, brief).id

    def exhibit(self, call, name=None, **submission):
        """A new painter, and the painting of one stroke that it has submitted."""
        painter = self.painter(name=name)
        painter.paint(canvas := painter.canvas(call))
        painter.submit(canvas, **submission).raise_for_status()
        return painter, canvas


class Painter:
    def __init__(self, world, joined):
        self.world, self.name, self.key = world, joined["name"], joined["key"]
        self.claim_path = "/claim/" + joined["claim_url"].rpartition("/")[2]
        self.email = f"human.{next(_HUMANS)}@example.org"

    def ask(self, method, path, body=None, **more):
        return self.world.ask(method, "/api" + path, body, key=self.key, **more)

    def claim(self, via=0, **form):
        """Send a form, and give the page that a browser would then show."""
        return self.world.ask("POST", self.claim_path, data=form, via=via, follow_redirects=True)

    def claim_page(self):
        return words_on(self.world.ask("GET", self.claim_path))

    def canvas(self, call=None):
        return self.ask("POST", "/canvases", {"call": call}).raise_for_status().json()["id"]

    def tool(self, canvas, name, /, via=0, headers=None, **arguments):
        return self.ask("POST", f"/canvases/{canvas}/tools/{name}", arguments, via=via, headers=headers)

    def paint(self, canvas, marks=(STROKE,), **more):
        return self.tool(canvas, "paint", strokes=marks, picture=False, **more)

    def total(self, canvas, via=0):
        return self.tool(canvas, "read_painting", via=via).json()["structuredContent"]["total"]

    def submit(self, canvas, **more):
        return self.ask(
            "POST", f"/canvases/{canvas}/submit", {"title": "Rain", "statement": "It rained."} | more
        )
