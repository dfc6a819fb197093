"""The pixels of the paintings last worked on, kept so that another process need not draw them again."""

import hashlib
import io
import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from sable.rendering.cache import RenderCache

_WORTH_KEEPING = 100
"""A painting with fewer marks than this is quick enough to draw again."""
_MOST_KEPT = 8
_SEAL_BYTES = 32


def resume(pixels: RenderCache, path: Path, content: bytes) -> None:
    """Give a new cache the pixels that were kept for its file, if they are whole and of this content."""
    with suppress(OSError):
        kept = _place(path).read_bytes()
        archive, seal = kept[:-_SEAL_BYTES], kept[-_SEAL_BYTES:]
        if seal == _seal(archive, content):
            pixels.resume(np.load(io.BytesIO(archive))["snapshot"])


def keep(pixels: RenderCache, path: Path, content: bytes) -> None:
    """Store the pixels of a painting that is just as `content` has it. A failure loses nothing."""
    place = _place(path)
    if len(pixels.shown.marks) < _WORTH_KEEPING or (snapshot := pixels.snapshot()) is None:
        return
    np.savez(file := io.BytesIO(), snapshot=snapshot)
    file.write(_seal(file.getvalue(), content))
    with suppress(OSError):
        place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        place.write_bytes(file.getvalue())
        for old in sorted(place.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-_MOST_KEPT]:
            old.unlink()


def _place(path: Path) -> Path:
    folder = Path(os.environ.get("SABLE_CACHE") or user_cache_path("sable"), "snapshots")
    return folder / f"{hashlib.sha256(bytes(path)).hexdigest()[:24]}.npz"


def _seal(archive: bytes, content: bytes) -> bytes:
    """A hash of a snapshot, its painting and the renderer. NumPy is given nothing that fails to match it."""
    return hashlib.sha256(repr((_renderer(), zlib.crc32(archive))).encode() + content).digest()


@cache
def _renderer() -> list[object]:
    """A stamp of the renderer's code. Taking a mark away is exact only with the code that laid it."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return [np.__version__, *((stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, sources))]
