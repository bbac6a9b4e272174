"""Files of any kind, stored in parts. A run's seat, bonus and branches. A code for being screened out."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

PART_BYTES = 256 * 1024


def upgrade() -> None:
    _move_pictures()
    op.add_column("runs", sa.Column("seat", sa.Integer()))
    op.add_column("runs", sa.Column("bonus", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("runs", sa.Column("decided", sa.JSON(), nullable=False, server_default="{}"))
    seated = sa.text("seat IS NOT NULL")
    columns = ["study_id", "mode", "cell", "seat"]
    op.create_index("ix_runs_seats", "runs", columns, sqlite_where=seated, postgresql_where=seated)
    _add_codes()


def _move_pictures() -> None:
    op.create_table(
        "files",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double()),
    )
    parts = op.create_table(
        "file_parts",
        sa.Column("digest", sa.Text(), sa.ForeignKey("files.digest"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "draft_files",
        sa.Column("study_id", sa.Integer(), sa.ForeignKey("studies.id"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("digest", sa.Text(), sa.ForeignKey("files.digest"), nullable=False),
    )
    op.execute("INSERT INTO files SELECT digest, media_type, length(content), NULL FROM pictures")
    op.execute("INSERT INTO draft_files SELECT study_id, name, digest FROM draft_pictures")
    conn = op.get_bind()
    for digest in conn.scalars(sa.text("SELECT digest FROM files")).all():
        content = conn.scalar(sa.text("SELECT content FROM pictures WHERE digest = :d"), {"d": digest})
        for number, start in enumerate(range(0, len(content), PART_BYTES)):
            row = {"digest": digest, "number": number, "content": content[start : start + PART_BYTES]}
            conn.execute(sa.insert(parts), row)
    op.drop_table("draft_pictures")
    op.drop_table("pictures")
    op.alter_column("versions", "pictures", new_column_name="files")


def _add_codes() -> None:
    conn, studies = op.get_bind(), sa.table("studies", sa.column("id"), sa.column("codes", sa.JSON()))
    for row in conn.execute(sa.select(studies)).all():
        code = "C" + "".join(secrets.choice("ABCDFGHJKLMNPQRTUVWXY346789") for _ in range(7))
        conn.execute(
            sa.update(studies).where(studies.c.id == row.id).values(codes=row.codes | {"screened_out": code})
        )
