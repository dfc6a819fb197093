"""PNGs that carry their painting, so that opening one brings the marks back."""

from sable.document.refusal import Refusal
from sable.imaging import png
from sable.imaging.picture import Unreadable
from sable.session.copies import copy_of, handed_on
from sable.session.history import History
from sable.session.session import Session
from sable.storage import files


def text_to_embed(session: Session) -> str:
    return files.painting_to_text(handed_on(copy_of(session)))


def session_in(file: bytes, place: str) -> Session | None:
    """The painting inside a PNG that Sable wrote."""
    try:
        text = png.text_in(file)
    except Unreadable as error:
        raise Refusal(f"{place} {error}.") from None
    return None if text is None else Session(History(handed_on(files.from_text(text).painting)))
