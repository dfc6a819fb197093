"""Let a claim's forms be told from their repeats, and count vowel signs in the names that must be unique."""

from alembic import op
from sqlalchemy import Column, Double, Text, column, select, table, update

from sable.hosts.server.salon.names import plain_name

revision, down_revision = "2", "1"


def upgrade() -> None:
    op.add_column("painters", Column("code_sending_since", Double))
    op.add_column("painters", Column("code_request_hash", Text))
    op.add_column("painters", Column("wrong_code_hash", Text))
    # The new plain names only tell more names apart, so no two of them collide.
    painters, connection = (
        table("painters", column("id"), column("name"), column("plain_name")),
        op.get_bind(),
    )
    for key, name in connection.execute(select(painters.c.id, painters.c.name)).all():
        connection.execute(update(painters).where(painters.c.id == key).values(plain_name=plain_name(name)))
