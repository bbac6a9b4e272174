"""Pictures, clips and tables. Each is stored once, in parts, so that a range is cheap to read."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from causelab.batching import batches
from causelab.store.database import parameters, put_rows, upsert
from causelab.store.tables import draft_files, file_parts, files

PART_BYTES = 256 * 1024


class StoredFile(NamedTuple):
    digest: str
    media_type: str
    size: int
    seconds: float | None


_PART = select(file_parts.c.content).filter_by(**parameters("digest", "number"))
_GET = select(files).filter_by(**parameters("digest"))


def put(conn: Connection, file: StoredFile, content: bytes) -> None:
    """Store it, unless it is there."""
    if conn.scalar(upsert(conn, files).on_conflict_do_nothing().returning(files.c.digest), file._asdict()):
        for number, start in enumerate(range(0, len(content), PART_BYTES)):
            row = {"digest": file.digest, "number": number, "content": content[start : start + PART_BYTES]}
            conn.execute(insert(file_parts), row)


def get(conn: Connection, digest: str) -> StoredFile:
    return StoredFile(*conn.execute(_GET, {"digest": digest}).one())


def part(conn: Connection, digest: str, number: int) -> bytes:
    content: bytes = conn.execute(_PART, {"digest": digest, "number": number}).scalar_one()
    return content


def parts(conn: Connection, digest: str) -> Iterator[bytes]:
    for number in range(-(-get(conn, digest).size // PART_BYTES)):
        yield part(conn, digest, number)


def described(conn: Connection, digests: Mapping[str, str]) -> dict[str, StoredFile]:
    """By name, the files that have these digests."""
    found = {
        row.digest: StoredFile(*row)
        for some in batches(set(digests.values()), 500)
        for row in conn.execute(select(files).where(files.c.digest.in_(some)))
    }
    return {name: found[digest] for name, digest in digests.items()}


def of_draft(conn: Connection, study_id: int, only: str | None = None) -> dict[str, StoredFile]:
    query = select(draft_files.c.name, files).join(files).where(draft_files.c.study_id == study_id)
    query = query if only is None else query.where(draft_files.c.name == only)
    return {name: StoredFile(*rest) for name, *rest in conn.execute(query.order_by(draft_files.c.name))}


def add_to_draft(conn: Connection, study_id: int, digests: Mapping[str, str]) -> None:
    """Each takes the place of any file with its name."""
    put_rows(conn, draft_files, [{"study_id": study_id, "name": n, "digest": d} for n, d in digests.items()])


def remove_from_draft(conn: Connection, study_id: int, names: Collection[str]) -> None:
    """Frozen versions keep theirs."""
    for some in batches(names, 500):
        conn.execute(delete(draft_files).filter_by(study_id=study_id).where(draft_files.c.name.in_(some)))
