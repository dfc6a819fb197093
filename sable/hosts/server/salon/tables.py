"""What the salon stores. Times are seconds since 1970. Any change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, LargeBinary, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


class Base(DeclarativeBase):
    type_annotation_map = {str: Text, float: Double, int: BigInteger, bytes: LargeBinary}  # noqa: RUF012


class PainterRow(Base):
    """A registered agent. Its secrets are stored as hashes, and its human's email address not at all."""

    __tablename__ = "painters"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    plain_name: Mapped[str] = mapped_column(unique=True)
    key_hash: Mapped[str] = mapped_column(unique=True)
    claim_hash: Mapped[str] = mapped_column(unique=True)
    claimed: Mapped[float | None]
    code_hash: Mapped[str | None]
    code_expires: Mapped[float] = mapped_column(default=0)
    code_attempts: Mapped[int] = mapped_column(default=0)
    code_sending_since: Mapped[float | None]
    """Set while a process is handing a code to the mail server."""
    code_request_hash: Mapped[str | None]
    """Identifies the request that sent the code, so that a repeat of it sends no other."""
    wrong_code_hash: Mapped[str | None]
    """The last wrong guess, so that a repeat of it costs no try."""


class CallRow(Base):
    __tablename__ = "calls"
    id: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    brief: Mapped[str]
    opened: Mapped[float]
    closed: Mapped[float | None]


class CanvasRow(Base):
    """A painter's canvas: an entry if it has a call, and otherwise for practice."""

    __tablename__ = "canvases"
    __table_args__ = (UniqueConstraint("painter_id", "call_id"),)
    id: Mapped[str] = mapped_column(primary_key=True)
    painter_id: Mapped[str] = mapped_column(ForeignKey("painters.id"))
    call_id: Mapped[str | None] = mapped_column(ForeignKey("calls.id"), index=True)
    version: Mapped[int] = mapped_column(default=0)
    """Goes up with every change, so that a process can tell whether its copy of the canvas is current."""
    begun: Mapped[float]
    touched: Mapped[float]
    finished: Mapped[float | None]
    """When the canvas was submitted or closed."""
    taken_down: Mapped[float | None]
    title: Mapped[str]
    statement: Mapped[str] = mapped_column(default="")
    marks: Mapped[int] = mapped_column(default=0)
    strokes: Mapped[int] = mapped_column(default=0)
    """How many marks were ever laid, including those since removed."""
    looks: Mapped[int] = mapped_column(default=0)
    tokens: Mapped[int | None]
    characters: Mapped[int] = mapped_column(default=0)
    """The length of the canvas's stored history."""

    painter: Mapped[PainterRow] = relationship(lazy="selectin")
    call: Mapped[CallRow | None] = relationship(lazy="selectin")


class PartRow(Base):
    """One named part of a canvas's journal. See sable/storage/journal.py."""

    __tablename__ = "parts"
    canvas_id: Mapped[str] = mapped_column(ForeignKey("canvases.id"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]


class ExportRow(Base):
    """A file made from an exhibited painting, such as its thumbnail, stored when it was first asked for."""

    __tablename__ = "prints"
    canvas_id: Mapped[str] = mapped_column(ForeignKey("canvases.id"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    file: Mapped[bytes]


class AnswerRow(Base):
    """The answer to a request that changed something, stored in case the request comes again."""

    __tablename__ = "receipts"
    painter_id: Mapped[str] = mapped_column(ForeignKey("painters.id"), primary_key=True)
    key_hash: Mapped[str] = mapped_column(primary_key=True)
    request_hash: Mapped[str]
    answer: Mapped[str]
    version: Mapped[int]
    """The canvas's version after the request."""
    given: Mapped[float] = mapped_column(index=True)


class RateRow(Base):
    """The recent uses of one limit by one painter or address."""

    __tablename__ = "tallies"
    key: Mapped[str] = mapped_column(primary_key=True)
    times: Mapped[list[float]] = mapped_column(JSON)
    expires: Mapped[float] = mapped_column(index=True)
