"""Trim and byte-compile the Python that the page loads.

This runs inside Pyodide (see pyodide.js), because bytecode belongs to one version of Python.
"""

import importlib.util
import marshal
import shutil
import sys
import sysconfig
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

SOURCE = Path("/source")
OUT = Path("/out")

# Mail, servers, processes, terminals and developer's tools: of no use in a worker that paints.
UNUSED_STDLIB = [
    "_pyrepl/*", "multiprocessing/*", "sqlite3/*", "unittest/*", "wsgiref/*", "xmlrpc/*",
    *(f"{module}.py" for module in ("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver")),
    *(f"{module}.py" for module in ("bdb", "doctest", "optparse", "pdb", "pickletools", "pydoc")),
    *(f"encodings/{family}*" for family in ("cp[1578]", "iso8859", "koi8", "mac_")),
]  # fmt: skip

# numpy.ma stays, because np.unique, np.median and others import it when they are first called.
UNUSED_IN_PACKAGES = [
    *(f"numpy/{package}/*" for package in ("_pyinstaller", "doc", "f2py", "polynomial", "random", "testing")),
    "numpy/_core/include/*", "numpy/_core/lib/*", "numpy/_core/*_tests.*", "numpy/conftest.py",
    "numpy/linalg/lapack_lite.*", "*/tests/*", "*.dist-info/*", "*.pxd", "*.pyi",
]  # fmt: skip

NOT_IN_THE_PAGE = ["__main__.*", "hosts/crew/*", "hosts/mcp/*", "hosts/server/*"]

# Levels of compile(optimize=). Third parties lose their docstrings, while Sable's may be read by its tools.
STRIPPED, WHOLE = 2, 0


async def archive_base() -> None:
    """Install the wheels in /source, then write stdlib.zip, packages.zip and licenses/ to /out."""
    [installer] = SOURCE.glob("micropip-*.whl")
    sys.path.append(str(installer))
    import micropip

    await micropip.install([f"emfs:{wheel}" for wheel in SOURCE.glob("*.whl") if wheel != installer])
    installed = Path(sysconfig.get_path("purelib"))
    _write_archive("packages.zip", _files(installed, UNUSED_IN_PACKAGES), STRIPPED)
    (OUT / "licenses").mkdir()
    for info in installed.glob("*.dist-info"):
        texts = [f"== {name} ==\n\n".encode() + text for name, text in _files(info / "licenses", [])]
        (OUT / "licenses" / f"{info.stem}.txt").write_bytes(b"\n\n".join(texts))

    stdlib = Path("/stdlib")
    shutil.unpack_archive(next(Path("/lib").glob("python*.zip")), stdlib)
    _write_archive("stdlib.zip", _files(stdlib, UNUSED_STDLIB), STRIPPED)


def archive_sable() -> None:
    """Write the package in /source to /out/sable.zip."""
    _write_archive(
        "sable.zip", ((f"sable/{name}", content) for name, content in _files(SOURCE, NOT_IN_THE_PAGE)), WHOLE
    )


def _files(folder: Path, unused: list[str]) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not any(fnmatchcase(name, pattern) for pattern in [*unused, "*__pycache__/*"]):
            yield name, path.read_bytes()


def _write_archive(archive_name: str, files: Iterable[tuple[str, bytes]], optimize: int) -> None:
    # Not deflated: the whole archive is gzipped afterwards, and the browser inflates faster than wasm does.
    # A bare ZipInfo has a fixed date, so the same input gives the same bytes.
    with zipfile.ZipFile(OUT / archive_name, "w") as archive:
        for name, content in files:
            if name.endswith(".py"):
                archive.writestr(zipfile.ZipInfo(f"{name}c"), _bytecode(name, content, optimize))
            else:
                archive.writestr(zipfile.ZipInfo(name), content)


def _bytecode(name: str, source: bytes, optimize: int) -> bytes:
    """A .pyc file. Its header's flags, date and size are zero: no source will be there to compare with."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
