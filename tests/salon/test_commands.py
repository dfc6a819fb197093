"""The operator's commands: they name their database, say what they did, and can be undone."""

import os
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from sable import Refusal
from sable.hosts.server.salon import cli
from sable.hosts.server.salon.addresses import public_url
from sable.hosts.server.salon.database import database_name
from tests.salon.world import operator


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SABLE_DATABASE", raising=False)


def run(*words):
    """Run a command in this process, where a refusal is raised."""
    return CliRunner().invoke(cli.app, words, catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        *[([name], "There is no salon in .*sable-salon.sqlite") for name in ("calls", "paintings")],
        *[([name, "x"], "There is no salon") for name in ("close", "reopen", "take-down", "put-back")],
        (["open", " ", "--brief", "x"], 'TITLE is " ?"'),
        (["open", "x", "--brief", "x", "--database", "no/folder.sqlite"], "folder.sqlite cannot be used"),
        (["calls", "--database", "."], "cannot be used"),
        (["calls", "--database", "mysql://me:secret@host/x"], r'--database is "mysql://\.\.\.@host/x"; use'),
        (["--url", "example.org/salon"], '--url is "example.org/salon"; use an address like https://'),
        *[
            (["--url", url], "--url is")
            for url in (
                "https://",
                "ftp://a",
                "http://a:x",
                "http://[",
                "http://a b",
                "http://a/?b",
                "http://a//b",
            )
        ],
        *[
            (["--smtp", url], "--smtp is (?!.*secret)")
            for url in ("me:secret@host", "smtp://me:1/secret@host", "smtp://[", "smtp://a..b")
        ],
        (["--mail-from", "nobody"], '--mail-from is "nobody"'),
        (["--mail-from", "a@example.org\nBcc: b@example.org"], "--mail-from is"),
        (["--proxy", "localhost"], '--proxy is "localhost"; use an IP address'),
        (["--host", "ä" * 99], "cannot be used"),
    ],
)
def test_a_refused_command_says_why_and_makes_no_file(tmp_path, words, refusal):
    with pytest.raises(Refusal, match=refusal):
        run(*words)
    assert not list(tmp_path.iterdir())


def test_a_file_that_holds_no_salon_is_left_as_it_was(tmp_path):
    with closing(sqlite3.connect("other.sqlite")) as other:
        other.execute("CREATE TABLE calls (number)")
    (tmp_path / "notes.txt").write_text("Not a database. " * 99)
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    for file in before:
        with pytest.raises(Refusal, match=file.name):
            run("calls", "--database", file.name)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


def test_a_script_is_told_of_a_new_database_and_its_output_survives_any_code_page(tmp_path):
    file = tmp_path / "sable-salon.sqlite"
    opened = operator("open", "Port 港", "--brief", "x")
    assert (opened.stdout, f"Started a new, empty salon in {file}" in opened.stderr) == ("port\n", True)
    listed = operator("calls", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (listed.stdout, listed.stderr) == ("port\topen\tPort \\u6e2f\n", f"Using the salon in {file}.\n")
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="This system has no pseudo-terminals.")
def test_an_operator_at_a_terminal_is_asked_before_open_starts_a_new_salon(tmp_path):
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as typed, os.fdopen(terminal) as stdin:
        typed.write(b"n\n")
        done = operator("open", "Rain", "--brief", "x", stdin=stdin)
    assert (done.returncode, "Start a new salon in" in done.stderr) == (1, True)
    assert ("Traceback" in done.stderr, list(tmp_path.iterdir())) == (False, [])


def test_an_option_outweighs_the_variable_wherever_it_comes(monkeypatch):
    monkeypatch.setenv("SABLE_DATABASE", "variable")
    assert "variable." in run("open", "Rain\udcff", "--brief", "x").stderr
    assert "option." in run("--database", "option", "open", "Rain", "--brief", "x").stderr
    assert "option." in run("calls", "--database", "option").stderr


def test_a_take_down_and_a_closing_say_what_they_did_and_can_be_undone(world):
    def command(*words):
        return run(*words, *world.options[:2])

    call, late = world.call(), world.painter()
    painter, canvas = world.exhibit(call)
    address = painter.ask("GET", f"/canvases/{canvas}").json()["url"]
    assert f'Took down "Rain" by {painter.name}.' in command("take-down", f"{address}/picture.jpg?x").stderr
    assert "Nothing changed" in command("take-down", canvas).stderr
    assert command("paintings", call).stdout == f"{canvas}\ttaken_down\t{call}\t{painter.name}\tRain\n"
    assert "back on show" in command("put-back", address).stderr
    assert world.client.get(address).is_success

    late.paint(entry := late.canvas(call))
    with pytest.raises(Refusal, match=f'PAINTING is "{entry}"; use the id or the address'):
        command("put-back", entry)
    with pytest.raises(Refusal, match='CALL is "typo"'):
        command("close", "typo")
    assert f"To undo: sable salon reopen {call}" in command("close", f"{world.urls[0]}/calls/{call}").stderr
    assert "Nothing changed" in command("close", call).stderr
    assert "Reopened" in command("reopen", call).stderr
    assert late.submit(entry).is_success


def test_addresses_are_tidied_and_shown_without_passwords():
    assert public_url("HTTPS://example.org/été/") == "https://example.org/%C3%A9t%C3%A9"
    assert database_name("postgres://me:secret@host/x?password=secret") == "postgresql://me:***@host/x"
