"""What the commands do to files and streams when things go wrong."""

import json
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from sable import Studio
from sable.storage import disk
from tests.measuring import line, painted

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's devices and permissions.")

SABLE = sys.executable, "-m", "sable"
STROKE = json.dumps({"strokes": [line("M 9 9 h 90", note="港")]}, ensure_ascii=False)
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
STALLED_WRITE = """
import pathlib, sable.storage.disk
sable.storage.disk.write_whole(pathlib.Path("p.sable"), (input("writing\\n").encode() for _ in "a"))
"""


def run(*words, **options):
    """The exit status and all that was said. Root first gives up its privileges, so permissions bind it."""
    unprivileged = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.getuid() == 0 else []
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([*unprivileged, *SABLE, *words], check=False, **options)
    said = ((done.stdout or b"") + done.stderr).decode()
    assert "Traceback" not in said
    assert "Exception" not in said
    return done.returncode, said


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, pytestconfig):
    """The working folder, which holds p.sable."""
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    monkeypatch.chdir(tmp_path)
    painted(line("M 9 9 h 90")).save("p.sable")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("replay p.png -o p.png", "the painting itself"),
        ("render p.sable -o hard.png", "the painting itself"),
        ("call p.sable squint --picture soft.webp", "the painting itself"),
        ("call new.webp paint STROKE --picture ./new.webp", "the painting itself"),
        ("call a/typo.sable read_painting", "a/typo.sable does not exist"),
        ("call typo.sable manage_versions", "typo.sable does not exist"),
        ("call a/new.sable undo", "undo"),
        ("reference a/new.sable p.sable", "not a picture"),
        ("call p.sable paint STROKE --picture folder.webp", "folder.webp: It exists"),
        ("render p.sable -o a/p.png", "a/p.png: Its folder does not exist"),
        ("call loop paint STROKE", "loop: Too many levels"),
        ("mcp --headless /", "/: Is a directory"),
    ],
)
def test_a_mistake_is_named_and_leaves_every_file_as_it_was(folder, command, words):
    Studio.open("p.sable").save_png("p.png", 0.25)
    (folder / "hard.png").hardlink_to("p.sable")
    (folder / "soft.webp").symlink_to("p.sable")
    (folder / "loop").symlink_to("loop")
    (folder / "folder.webp").mkdir()
    before = contents(folder)
    status, said = run(*(STROKE if word == "STROKE" else word for word in command.split()))
    assert (status, said.count("\n"), contents(folder)) == (1, 1, before)
    assert words in said


@pytest.mark.parametrize("locked", ["p.sable", "."])
def test_a_read_only_painting_is_read_and_not_changed(folder, locked):
    before = contents(folder)
    (folder / locked).chmod(0o555)
    assert run("call", "p.sable", "read_painting")[0] == 0
    status, said = run("call", "p.sable", "paint", STROKE)
    assert (status, "is read-only" in said, contents(folder)) == (1, True, before)


def test_a_draft_is_cleared_away_once_its_writer_is_dead_and_not_before(folder):
    before = contents(folder)
    with subprocess.Popen([sys.executable, "-c", STALLED_WRITE], **PIPES) as writer:
        writer.stdout.readline()
        drafts = contents(folder).keys() - before.keys()
        disk.write_whole(other := folder / "other", [b"1"])
        assert drafts
        assert all(draft.exists() for draft in drafts)
        writer.kill()
    disk.write_whole(other, [b"2"])
    assert contents(folder) == before | {other: b"2"}


def test_a_replay_that_cannot_be_written_to_its_end_leaves_the_old_one(folder):
    assert run("replay", "p.sable", "-o", "r.png", "--seconds", "600", "--width", "200")[0] == 0
    before = contents(folder)
    assert Image.open("r.png").n_frames > 1
    done = subprocess.run(
        ["prlimit", "--fsize=999", *SABLE, "replay", "p.sable", "-o", "r.png"], check=False, **PIPES
    )
    assert (done.stderr, contents(folder)) == (b"sable: r.png: File too large.\n", before)


def test_any_letter_passes_through_a_windows_pipe(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert run("call", "a/new.sable", "paint", "-", input=STROKE.encode("utf-16"))[0] == 0
    status, said = run("call", "a/new.sable", "read_painting", "--picture", "look.webp")
    assert (status, r"\u6e2f" in said) == (0, True)


def test_a_closed_or_full_output_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        assert run("call", "p.sable", "read_painting", stdout=closed) == (1, "")
    with os.fdopen(os.open("/dev/full", os.O_WRONLY)) as full:
        assert "No space left" in run("call", "p.sable", "read_painting", stdout=full)[1]


def test_ctrl_c_ends_a_command_quietly():
    command = ["env", "--default-signal=INT", *SABLE, "call", "p.sable", "paint", "-"]
    with subprocess.Popen(command, **PIPES) as process:
        process.stdin.write(b" " * 4_000_000)  # This is more than a pipe holds, so the command has begun.
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_a_server_reads_a_new_painting_without_making_it_and_stops_at_ctrl_c(folder):
    before = contents(folder)
    client = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "a", "version": "1"},
    }
    with subprocess.Popen([*SABLE, "mcp", "--headless", "a/new.sable"], text=True, **PIPES) as server:
        for method, params in ("initialize", client), ("tools/call", {"name": "read_painting"}):
            request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            assert not json.loads(server.stdout.readline())["result"].get("isError")
        server.send_signal(signal.SIGINT)
        assert (server.wait(), server.stderr.read(), contents(folder)) == (-signal.SIGINT, "", before)
