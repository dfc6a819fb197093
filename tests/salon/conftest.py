import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import trustme
import uvicorn
from sqlalchemy import delete

from sable.hosts.server.salon import exports, limits
from sable.hosts.server.salon.app import application, listen
from sable.hosts.server.salon.database import open_database
from sable.hosts.server.salon.mail import Mailer
from sable.hosts.server.salon.tables import RateRow
from tests.salon.world import Mailbox, World, free_port, smtp_server, untimed_salon
from tests.waiting import TIMEOUT_S
from tooling.postgres import HOW_TO_PROVIDE, find_postgres, running_postgres
from tooling.programs import is_root_on_debian


@pytest.fixture(scope="package")
def mailbox():
    with smtp_server(Mailbox(free_port())) as handler:
        yield handler


@pytest.fixture(scope="package")
def authority():
    return trustme.CA()


@pytest.fixture
def local_salon(tmp_path, mailbox, monkeypatch):
    """Starts a salon in a thread, where a test can patch it and read its log. Its rates' clock is stopped."""
    monkeypatch.setenv("SABLE_STUDIO_URL", "http://127.0.0.1/studio/")
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 1e9))

    def start(mailbox=mailbox, smtp="smtp://", timeout_s=TIMEOUT_S):
        mailer = Mailer(f"{smtp}127.0.0.1:{mailbox.port}", "Salon d’été <salon@example.org>")
        mailer.timeout_s = timeout_s
        database, (listener, url) = (
            open_database(file := str(tmp_path / "salon.sqlite")),
            listen("127.0.0.1", 0),
        )
        server = uvicorn.Server(uvicorn.Config(application(database, mailer, url), log_config=None))
        (thread := threading.Thread(target=server.run, args=[[listener]], daemon=True)).start()
        stack.callback(thread.join, TIMEOUT_S)
        stack.callback(setattr, server, "should_exit", True)
        return World([url], ("--database", file), database, mailbox)

    with ExitStack() as stack:
        yield start


@pytest.fixture
def slow_replay(monkeypatch):
    """In a local salon, the replay of a painting called Slow is `begun`, and then waits for `finish`."""
    gate = SimpleNamespace(begun=[], finish=threading.Event())
    media_type, make = exports.EXPORTS["replay.webp"]

    def held(painting):
        if painting.sheet.title == "Slow":
            gate.begun.append(painting)
            gate.finish.wait(2 * TIMEOUT_S)
        return make(painting)

    monkeypatch.setitem(exports.EXPORTS, "replay.webp", (media_type, held))
    yield gate
    gate.finish.set()


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
def running(request, tmp_path_factory, mailbox, dist):
    """Two processes, started at the same moment on one empty database."""
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        if request.param == "sqlite":
            address = str(tmp_path_factory.mktemp("salon") / "salon.sqlite")
        elif pg_ctl := find_postgres():
            address = stack.enter_context(running_postgres(pg_ctl)) + "postgres"
        else:
            (pytest.fail if is_root_on_debian() else pytest.skip)(HOW_TO_PROVIDE)
        options = "--database", address, "--smtp", f"smtp://127.0.0.1:{mailbox.port}"
        started = list(threads.map(lambda _: stack.enter_context(untimed_salon(*options)), range(2)))
        yield World([url for url, _ in started], options, open_database(address), mailbox)


@pytest.fixture
def world(running):
    """With every rate at rest."""
    with running.database.begin() as db:
        db.execute(delete(RateRow))
    return running
