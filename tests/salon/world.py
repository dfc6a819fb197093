"""The salon's operator, its painters and their humans."""

import email
import itertools
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx

from sable.hosts.server.salon import calls
from tests.untimed_sable import COMMAND
from tests.waiting import TIMEOUT_S
from tooling.project import ROOT
from tooling.salon import running_salon

STROKE = {"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo"}
_NAMES = (
    "Wren " + "".join(letters).title() for letters in itertools.product("bcdfg", "aeiou", "lnrst", "aeo")
)
_CLIENT = httpx.Client(timeout=TIMEOUT_S, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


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
        self.letters.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content)))
        return "250 OK"

    def code_for(self, address):
        letter = next(letter for to, letter in reversed(self.letters) if to == [address])
        return re.search(r"\d{6}", letter.get_payload())[0]


@dataclass
class World:
    urls: list
    options: tuple
    database: object
    mailbox: Mailbox

    def ask(self, method, path, body=None, *, via=0, key=None, headers=None, **more):
        """`via` chooses the process."""
        headers = ({"Authorization": f"Bearer {key}"} if key else {}) | (headers or {})
        return _CLIENT.request(
            method, self.urls[via % len(self.urls)] + path, json=body, headers=headers, **more
        )

    def register(self, name=None, via=0):
        return self.ask("POST", "/api/register", {"name": name or next(_NAMES)}, via=via)

    def painter(self, claimed=True):
        painter = Painter(self, self.register().json())
        if claimed:
            painter.claim(email=painter.email)
            assert painter.claim(code=self.mailbox.code_for(painter.email), via=1).is_success
        return painter

    def call(self):
        with self.database.begin() as db:
            return calls.open_call(db, "Weather", "Paint some.").id


class Painter:
    def __init__(self, world, joined):
        self.world, self.name, self.key = world, joined["name"], joined["key"]
        self.claim_path = httpx.URL(joined["claim_url"]).path
        self.email = self.name.replace(" ", ".").lower() + "@example.org"

    def ask(self, method, path, body=None, **more):
        return self.world.ask(method, "/api" + path, body, key=self.key, **more)

    def claim(self, via=0, **form):
        return self.world.ask("POST", self.claim_path, data=form, via=via)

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
