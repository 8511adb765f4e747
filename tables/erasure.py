"""Erasure orders: the marks of the ids and URLs whose documents must stay out of the tables."""

import enum
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.tables.identity import mark
from onoma.tables.keys import Key


class State(enum.IntEnum):
    WAITING = 0
    """It has matched nothing yet."""
    APPLIED = 1
    FORMAT_1 = 2
    """Applied when all the captures with one id were one document."""


@dataclass(frozen=True)
class Orders:
    """Every order that a folder has been given."""

    states: dict[int, int]
    given: frozenset[int]
    """Those that tonight's list holds."""
    are_new: bool
    """Whether no earlier run was given one of those."""

    @classmethod
    def of(cls, stored: Iterable[pa.Table], given: Iterable[int]) -> "Orders":
        states: dict[int, int] = {}
        for rows in stored:
            columns = rows.to_pydict()
            held = columns.get("state", [State.FORMAT_1] * len(rows))
            states |= dict(zip(columns["mark"], held, strict=True))
        waiting: dict[int, int] = dict.fromkeys(given, State.WAITING)
        return cls(waiting | states, frozenset(waiting), not waiting.keys() <= states.keys())

    def as_table(self, applied: Iterable[int]) -> pa.Table:
        states = self.states | {m: max(self.states.get(m, 0), State.APPLIED) for m in applied}
        marks = pa.array(states, pa.int64())
        return pa.table({"mark": marks, "state": pa.array(states.values(), pa.int8())})

    @cached_property
    def of_format_1(self) -> set[int]:
        return {mark for mark, state in self.states.items() if state == State.FORMAT_1}

    def may_name(self, rows: pa.Table) -> pa.ChunkedArray:
        """For each key, whether an order might be meant for it."""
        every = pa.array(self.states, pa.int64())
        marks, found = rows["marks"].combine_chunks(), np.zeros(len(rows), bool)
        found[pc.list_parent_indices(marks).filter(pc.is_in(marks.flatten(), every))] = True
        for column in ("own_mark", "record_mark"):
            found |= pc.is_in(rows[column], every).to_numpy()
        if self.given:
            found |= pc.is_in(rows["id_mark"], pa.array(self.given, pa.int64())).to_numpy()
            found |= pc.not_equal(rows["doc_id"], rows["own_id"]).to_numpy()
        return pa.chunked_array([found])

    def naming(self, captures: list[Key], ids: Iterable[str]) -> set[int]:
        """The orders that name a document with these captures, which goes by these ids."""
        if not self.states:
            return set()
        marks = {m for key in captures for m in (*key.marks, key.record_mark) if m in self.states}
        marks |= {key.own_mark for key in captures} & self.of_format_1
        # An id may pass to another document, so its order is carried out once. Tombstones hold it.
        once = {*map(mark, ids), *self.plain_ids(captures)}
        return marks | {m for m in once if self.states.get(m) == State.WAITING}

    def plain_ids(self, captures: list[Key]) -> set[int]:
        """Tonight's orders that are the plain id of one of these captures."""
        return {key.id_mark for key in captures if key.id_mark in self.given}
