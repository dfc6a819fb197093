"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Double, ForeignKey, LargeBinary, Text, UniqueConstraint

revision, down_revision = "1", None


def _required(kind: Any, *names: str, **options: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False, **options) for name in names]


def _part_of(table: str, column: str, name: str) -> list[Column[Any]]:
    return [
        Column(column, Text, ForeignKey(f"{table}.id"), primary_key=True),
        Column(name, Text, primary_key=True),
    ]


def upgrade() -> None:
    op.create_table(
        "painters",
        Column("id", Text, primary_key=True),
        *_required(Text, "name"),
        *_required(Text, "plain_name", "key_hash", "claim_hash", unique=True),
        *_required(Double, "code_expires"),
        *_required(BigInteger, "code_attempts"),
        Column("claimed", Double),
        Column("code_hash", Text),
    )
    op.create_table(
        "calls",
        Column("id", Text, primary_key=True),
        *_required(Text, "title", "brief"),
        *_required(Double, "opened"),
        Column("closed", Double),
    )
    op.create_table(
        "canvases",
        Column("id", Text, primary_key=True),
        Column("painter_id", Text, ForeignKey("painters.id"), nullable=False),
        Column("call_id", Text, ForeignKey("calls.id"), index=True),
        *_required(BigInteger, "version", "marks", "strokes", "looks", "characters"),
        *_required(Double, "begun", "touched"),
        *_required(Text, "title", "statement"),
        Column("finished", Double),
        Column("taken_down", Double),
        Column("tokens", BigInteger),
        UniqueConstraint("painter_id", "call_id"),
    )
    op.create_table("parts", *_part_of("canvases", "canvas_id", "name"), *_required(Text, "text"))
    op.create_table("prints", *_part_of("canvases", "canvas_id", "name"), *_required(LargeBinary, "file"))
    op.create_table(
        "receipts",
        *_part_of("painters", "painter_id", "key_hash"),
        *_required(Text, "request_hash", "answer"),
        *_required(BigInteger, "version"),
        *_required(Double, "given", index=True),
    )
    op.create_table(
        "tallies",
        Column("key", Text, primary_key=True),
        *_required(JSON, "times"),
        *_required(Double, "expires", index=True),
    )
