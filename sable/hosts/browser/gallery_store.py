"""The browser's storage as a gallery's store, by way of web/storage/database.js."""

from typing import Any

from pyodide.ffi import JsException

from sable.document.refusal import Refusal

_FOLDER = "gallery"


class BrowserStore:
    def __init__(self, storage: Any) -> None:
        self._storage = storage

    async def names(self) -> list[str]:
        return list(await _explained(self._storage.names(_FOLDER)))

    async def get(self, name: str) -> str:
        if not (text := await _explained(self._storage.read(_FOLDER, name))):
            raise Refusal("Another tab has just changed the gallery. Try again.")
        return str(text)

    async def put(self, name: str, text: str) -> None:
        await _explained(self._storage.write(_FOLDER, name, text))

    async def drop(self, name: str) -> None:
        await _explained(self._storage.drop(_FOLDER, name))


async def _explained(promise: Any) -> Any:
    try:
        return await promise
    except JsException as error:
        why = f"this browser's storage is full or blocked ({error.name})"
        raise Refusal(f"The gallery cannot be used: {why}.") from None
