"""The page's history: drafts, runs and the player's files, in one SQLite file."""

import hashlib
import re
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from minmaxer.files.errors import InputError, quoted
from minmaxer.web.drafts import Draft, FileRef, Marks
from minmaxer.web.views import Run, RunEntry, RunRecord

FORMAT = 1
FILE_NAME = "history.sqlite"

_KEPT_DRAFTS = 50
_UNDO_BYTES = 2**21  # of earlier drafts, sent with a screen
_UNUSED_SECONDS = 24 * 3600  # for which a file stays, as an open tab may yet undo its way back
_ENTRY = "id, game, is_example, command, started, status, subject, headline"
# Every blob is compressed with zlib. `uses` has the digests of the files that a row needs.
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS files (digest TEXT PRIMARY KEY, added REAL, content BLOB);
CREATE TABLE IF NOT EXISTS drafts (
    revision INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT, is_example INTEGER, uses TEXT, draft BLOB
);
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, game TEXT, is_example INTEGER, command TEXT, started REAL, status TEXT,
    subject TEXT, headline TEXT, marks TEXT, uses TEXT, record BLOB
);
CREATE INDEX IF NOT EXISTS runs_by_time ON runs (started);
CREATE INDEX IF NOT EXISTS runs_by_status ON runs (status);
CREATE TABLE IF NOT EXISTS downloads (
    run TEXT REFERENCES runs ON DELETE CASCADE, name TEXT, content BLOB, PRIMARY KEY (run, name)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class History:
    """Without a folder, it lasts only as long as the server. `warning` then says why."""

    def __init__(self, folder: Path | None, warning: str = "") -> None:
        self.folder, self.warning, self._lock = folder, warning, threading.Lock()
        path = folder / FILE_NAME if folder else ":memory:"
        self._database = database = sqlite3.connect(path, timeout=30, check_same_thread=False)
        try:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise sqlite3.DatabaseError(f"it has format {version}, of a newer minmaxer")
            database.executescript(_SCHEMA)
            database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            self._drop_unused_files(_UNUSED_SECONDS)
        except sqlite3.Error:
            database.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def add_file(self, name: str, content: bytes) -> FileRef:
        digest, packed = hashlib.sha256(content).hexdigest(), zlib.compress(content, 1)
        self._query("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", digest, time.time(), packed)
        return FileRef(name, digest)

    def content_of(self, file: FileRef) -> bytes:
        rows = self._query("SELECT content FROM files WHERE digest = ?", file.digest)
        if not rows:
            raise InputError(f"{quoted(file.name)} has been deleted. Load it again.")
        return zlib.decompress(rows[0][0])

    def save_draft(self, game: str, is_example: bool, draft: Draft, replacing: int = 0) -> int:
        """Returns its revision. It takes the place of `replacing`, which was half typed."""
        row = (game, is_example, _uses(draft), _packed(draft))
        with self._transaction() as database:
            database.execute("DELETE FROM drafts WHERE revision = ?", (replacing,))
            added = database.execute("INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?)", row)
            database.execute(
                "DELETE FROM drafts WHERE revision IN (SELECT revision FROM drafts "
                "WHERE game = ? AND is_example = ? ORDER BY revision DESC LIMIT -1 OFFSET ?)",
                (game, is_example, _KEPT_DRAFTS),
            )
        return added.lastrowid or 0

    def revision(self, game: str, is_example: bool) -> int:
        query = "SELECT max(revision) FROM drafts WHERE game = ? AND is_example = ?"
        return self._query(query, game, is_example)[0][0] or 0

    def drafts(self, game: str, is_example: bool) -> tuple[list[Draft], int]:
        """The last few, oldest first, and the revision of the last."""
        rows = self._query(
            "SELECT revision, draft FROM drafts WHERE game = ? AND is_example = ? "
            "ORDER BY revision DESC",
            game,
            is_example,
        )
        drafts, size = list[Draft](), 0
        for _, packed in rows:
            if size > _UNDO_BYTES and len(drafts) > 1:
                break
            size += len(content := zlib.decompress(packed))
            drafts.insert(0, msgspec.json.decode(content, type=Draft))
        return drafts, rows[0][0] if rows else 0

    def add_run(self, entry: RunEntry, record: RunRecord) -> None:
        row = (*msgspec.structs.astuple(entry), "{}", _uses(record.draft), _packed(record))
        self._query("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def end_run(self, run_id: str, record: RunRecord, downloads: Mapping[str, bytes]) -> None:
        """Does nothing if the run has been deleted meanwhile."""
        status, headline = "failed", record.problem.message if record.problem else ""
        if record.shown:
            status, headline = "done", record.shown.headline
        rows = [(run_id, name, zlib.compress(content)) for name, content in downloads.items()]
        update = "UPDATE runs SET status = ?, headline = ?, record = ? WHERE id = ?"
        values = (status, headline, _packed(record), run_id)
        with self._transaction() as database:
            if database.execute(update, values).rowcount:
                database.executemany("INSERT OR REPLACE INTO downloads VALUES (?, ?, ?)", rows)

    def entries(self, game: str, is_example: bool, most: int) -> list[RunEntry]:
        """The newest first. Without a game, those of all games and examples."""
        rows = self._query(
            f"SELECT {_ENTRY} FROM runs WHERE ? = '' OR (game = ? AND is_example = ?) "
            "ORDER BY started DESC LIMIT ?",
            *(game, game, is_example, most),
        )
        return list(map(_entry, rows))

    def unfinished(self) -> list[RunEntry]:
        query = f"SELECT {_ENTRY} FROM runs WHERE status = 'running' ORDER BY started"
        return list(map(_entry, self._query(query)))

    def run(self, run_id: str) -> Run | None:
        rows = self._query(f"SELECT {_ENTRY}, marks, record FROM runs WHERE id = ?", run_id)
        if not rows:
            return None
        *entry, marks, record = rows[0]
        names = self._query("SELECT name FROM downloads WHERE run = ? ORDER BY rowid", run_id)
        return Run(
            _entry(entry),
            msgspec.json.decode(zlib.decompress(record), type=RunRecord),
            msgspec.json.decode(marks, type=Marks),
            [name for (name,) in names],
        )

    def download(self, run_id: str, name: str) -> bytes | None:
        rows = self._query("SELECT content FROM downloads WHERE run = ? AND name = ?", run_id, name)
        return zlib.decompress(rows[0][0]) if rows else None

    def marks(self, run_ids: Sequence[str]) -> dict[str, Marks]:
        query = f"SELECT id, marks FROM runs WHERE id IN ({', '.join('?' * len(run_ids))})"
        return {x: msgspec.json.decode(y, type=Marks) for x, y in self._query(query, *run_ids)}

    def set_marks(self, run_id: str, marks: Marks) -> None:
        written = msgspec.json.encode(marks).decode()
        self._query("UPDATE runs SET marks = ? WHERE id = ?", written, run_id)

    def delete_run(self, run_id: str) -> None:
        self._query("DELETE FROM runs WHERE id = ?", run_id)
        self._drop_unused_files(0)

    def delete_all(self, game: str) -> None:
        """A game's drafts and runs, or without a game, everyone's."""
        for table in ("runs", "drafts"):
            self._query(f"DELETE FROM {table} WHERE ? IN ('', game)", game)
        self._drop_unused_files(0)

    def _drop_unused_files(self, age: float) -> None:
        self._query(
            "DELETE FROM files WHERE added <= ? "
            "AND NOT EXISTS (SELECT 1 FROM drafts WHERE instr(uses, digest)) "
            "AND NOT EXISTS (SELECT 1 FROM runs WHERE instr(uses, digest))",
            time.time() - age,
        )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database:
            yield self._database

    def _query(self, query: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(query, values).fetchall()


def open_history(folder: Path) -> History:
    """A file that cannot be used is left as it is, and the page still works."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return History(folder)
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", None) or error
        return History(
            None,
            f"Nothing is kept once minmaxer ends, because {folder / FILE_NAME} cannot be used "
            f"({why}).",
        )


def _entry(row: Any) -> RunEntry:
    run_id, game, is_example, *rest = row
    return RunEntry(run_id, game, bool(is_example), *rest)


def _packed(value: msgspec.Struct) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 1)


def _uses(draft: Draft) -> str:
    return b" ".join(re.findall(rb'"digest":"(\w+)"', msgspec.json.encode(draft))).decode()
