"""Paintings and pictures on disk, where a file is replaced whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from sable.document.refusal import Refusal
from sable.session.session import Session
from sable.storage import files

_DRAFT = ".sable-draft-"
_ANYONE_WRITES = 0o222


def load(path: Path) -> Session:
    return parse(path.read_bytes(), path)


def parse(content: bytes, path: Path) -> Session:
    """The session in the bytes of a .sable file. A refusal names the file."""
    try:
        return files.from_text(content.decode())
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text; a Sable painting is a JSON file in UTF-8.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def save(session: Session, path: Path) -> bytes:
    """Write a .sable file, and give the bytes that it now holds."""
    write_whole(path, [content := files.to_text(session).encode()])
    return content


def real_path(path: str | os.PathLike[str]) -> Path:
    """The path with its links followed. Before Python 3.13, `resolve` raises RuntimeError for a loop."""
    return Path(os.path.realpath(path))


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, or would once it was written."""
    try:
        return one.samefile(other)
    except OSError:
        return real_path(one) == real_path(other)


def check_writable(path: Path) -> None:
    """Raise OSError unless a file may be put at this path."""
    target = real_path(path)
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "Its folder does not exist", str(path))
    if os.path.lexists(target):
        if not target.is_file():
            raise OSError(errno.EEXIST, "It exists, and is not an ordinary file", str(path))
        # A rename asks only the folder's permission, and root has every permission.
        if not (os.access(target, os.W_OK) and target.stat().st_mode & _ANYONE_WRITES):
            raise OSError(errno.EACCES, "It is read-only", str(path))
    if not os.access(target.parent, os.W_OK):
        raise OSError(errno.EACCES, "Its folder is read-only", str(path))


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Replace the file in one move, so that a crash leaves the old one or the new."""
    check_writable(path)
    target = real_path(path)
    _clear_abandoned_drafts(target.parent)
    try:
        with _holding(target.with_name(_DRAFT + uuid.uuid4().hex)) as draft:
            with draft.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:  # The draft's name would mean nothing to the reader.
        raise OSError(error.errno, error.strerror, str(path)) from error


def explained(error: Exception) -> str:
    """An error in words, beginning with the file's name if it has one."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


@contextmanager
def _holding(draft: Path, timeout_s: float = -1) -> Iterator[Path]:
    """Lock a draft, and afterwards remove it and its lock. The system unlocks it if the process dies."""
    lock = draft.with_suffix(".lock")
    held = FileLock(lock).acquire(timeout_s)
    try:
        with held:
            yield draft
    finally:
        draft.unlink(missing_ok=True)
        lock.unlink(missing_ok=True)


def _clear_abandoned_drafts(folder: Path) -> None:
    for lock in folder.glob(f"{_DRAFT}*.lock"):
        with suppress(OSError), _holding(lock.with_suffix(""), timeout_s=0):
            pass
