import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from sqlalchemy import delete

from sable.hosts.server.salon.database import open_database
from sable.hosts.server.salon.tables import RateRow
from tests.salon.world import Mailbox, World, untimed_salon
from tests.waiting import TIMEOUT_S
from tooling.postgres import HOW_TO_PROVIDE, find_postgres, running_postgres
from tooling.programs import is_root_on_debian


@pytest.fixture(scope="package")
def mailbox():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Mailbox(port), hostname="127.0.0.1", port=port, ready_timeout=TIMEOUT_S)
    server.start()
    yield server.handler
    server.stop()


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
