"""A project: one SQLite file with the pool, the model to start from, and every answer."""

import fcntl
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from onoma.common.errors import OnomaError
from onoma.models.examples import Example
from onoma.models.recognizer import Recognizer

FORMAT = 2
"""Format 2 has the tables of format 1; its answers may be changes of mind, or drops."""
FILE = "project.sqlite"
# Why a question was asked.
DOUBT, CHECK, SEARCH, TAKEOVER = "doubt", "check", "search", "takeover"
REVIEW = "review"
"""The answer replaces the one that is its guess. A skip withdraws that one."""
DROP = "drop"
"""A skip of a whole document, which puts aside its other answers."""
_STAMP = f"PRAGMA user_version = {FORMAT}"
_SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE model (content BLOB NOT NULL)",
    "CREATE TABLE documents (number INTEGER PRIMARY KEY, id TEXT, titled INTEGER, text TEXT)",
    """CREATE TABLE answers (
        number INTEGER PRIMARY KEY, document INTEGER NOT NULL REFERENCES documents,
        start INTEGER, end INTEGER, type TEXT, skipped INTEGER, stage INTEGER, reason TEXT,
        guess_start INTEGER, guess_end INTEGER, guess_type TEXT,
        time TEXT DEFAULT CURRENT_TIMESTAMP)""",
    "CREATE TABLE scores (test TEXT, answers INTEGER, f1 REAL, PRIMARY KEY (test, answers))",
    _STAMP,
)


class Answer(NamedTuple):
    """One key press. Offsets count code points, so they outlast a change of tokeniser."""

    document: int
    start: int
    end: int
    type: str | None
    """None for "not a name"."""
    skipped: bool
    stage: int
    """The pass that learns from it."""
    reason: str
    guess_start: int
    guess_end: int
    guess_type: str | None

    @property
    def agrees(self) -> bool:
        """Whether the model's guess was right."""
        same_edges = (self.start, self.end) == (self.guess_start, self.guess_end)
        return self.type == self.guess_type and (same_edges or self.type is None)

    def replaces(self, earlier: "Answer") -> bool:
        """Whether it leaves nothing of an `earlier` answer in the same document."""
        if self.skipped:
            return False
        if earlier.skipped or earlier.type is None:
            return self.start <= earlier.start and earlier.end <= self.end
        return self.start < earlier.end and earlier.start < self.end


class Project:
    """The project in `folder`, which may be yet to be made. Use it from one thread at a time."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser()
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._reported():
            self._database = sqlite3.connect(
                self.folder / FILE, isolation_level=None, check_same_thread=False
            )
            version = self._rows("PRAGMA user_version")[0][0]
            if version > FORMAT:
                self.close()
                raise OnomaError(
                    f"{folder} has project format {version}, and this Onoma reads up to {FORMAT}; "
                    "upgrade Onoma"
                )
            # With these, a commit is one write that has reached the disk when it returns.
            self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        self.exists = bool(version)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep other annotators out. The system frees the lock if this process dies."""
        with (self.folder / "lock").open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise OnomaError(f"{self.folder} is open in another `onoma annotate`") from None
            yield

    def create(self, start: Recognizer, documents: Sequence[Example], **settings: Any) -> None:
        """Make the project, whole or not at all."""
        with self._transaction():
            for statement in _SCHEMA:
                self._database.execute(statement)
            self._database.execute("INSERT INTO model VALUES (?)", [start.to_bytes()])
            self._add(documents, settings)
        self.exists = True

    def extend(self, documents: Sequence[Example] = (), **settings: Any) -> None:
        """Add documents to the pool and change settings."""
        with self._transaction():
            self._add(documents, settings)

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._rows("SELECT * FROM settings")}

    def start(self) -> Recognizer:
        """The project's own copy of the model that it started from."""
        content = self._rows("SELECT content FROM model")[0][0]
        return Recognizer.from_bytes(content, f"the model in {self.folder}")

    def documents(self) -> list[Example]:
        rows = self._rows("SELECT text, id, titled FROM documents ORDER BY number")
        return [Example(text, (), name, bool(titled)) for text, name, titled in rows]

    def answers(self) -> list[Answer]:
        """Oldest first."""
        rows = self._rows(f"SELECT {', '.join(Answer._fields)} FROM answers ORDER BY number")
        return [Answer(*row) for row in rows]

    def add_answer(self, answer: Answer) -> None:
        names, places = ", ".join(Answer._fields), ", ".join("?" * len(answer))
        with self._transaction():
            self._rows(f"INSERT INTO answers ({names}) VALUES ({places})", *answer)
            if answer.reason in (REVIEW, DROP):
                self._rows(_STAMP)

    def remove_answer(self, number: int) -> None:
        """Delete the one that is at this index in `answers()`."""
        chosen = "SELECT number FROM answers ORDER BY number LIMIT 1 OFFSET ?"
        with self._transaction():
            self._rows(f"DELETE FROM answers WHERE number = ({chosen})", number)
            left = self._rows("SELECT count(*) FROM answers WHERE NOT skipped")[0][0]
            self._rows("DELETE FROM scores WHERE answers > ?", left)

    def retype(self, types: Sequence[str], renamed: Mapping[str, str]) -> None:
        """Make these the project's types, and give its answers the `renamed` ones."""
        with self._transaction():
            self._add((), {"types": types})
            self._rows(_STAMP)
            for old, new in renamed.items():
                for column in ("type", "guess_type"):
                    self._rows(f"UPDATE answers SET {column} = ? WHERE {column} = ?", new, old)

    def scores(self, test: str) -> list[tuple[int, float]]:
        """The F1 on `test` after each number of answers at which it was measured."""
        return self._rows("SELECT answers, f1 FROM scores WHERE test = ? ORDER BY answers", test)

    def add_score(self, test: str, answers: int, f1: float) -> None:
        self._rows("REPLACE INTO scores VALUES (?, ?, ?)", test, answers, f1)

    def _add(self, documents: Sequence[Example], settings: dict[str, Any]) -> None:
        known = self._rows("SELECT count(*) FROM documents")[0][0]
        self._database.executemany(
            "INSERT INTO documents VALUES (?, ?, ?, ?)",
            ((number, d.id, d.titled, d.text) for number, d in enumerate(documents, known)),
        )
        for name, value in settings.items():
            self._rows("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._reported():
            return self._database.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._reported(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise OnomaError(f"cannot use {self.folder / FILE}: {error}") from error
