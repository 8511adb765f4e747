"""What the user's aliases say to linking: they are never overruled."""

from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.items import recognize
from onoma.models.linking.parsing import parse
from onoma.models.names.alias_matching import Alias
from onoma.models.names.forms import KINDS, TEMPORAL, kind_of
from onoma.models.names.keys import keys_of

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

_USUAL = ["PERSON", "ORGANIZATION", "LOCATION"]


class Overrides:
    """The entities of an aliases file, indexed in one language."""

    def __init__(self, aliases: "Aliases", language: Language) -> None:
        self._language = language
        rows = [r for r in aliases.rows if r.action != "block" and r.type not in TEMPORAL]
        self._by_name: dict[str, list[Alias]] = defaultdict(list)
        for row, key in zip(rows, keys_of([row.name for row in rows], language), strict=True):
            self._by_name[key].append(row)
        lasting = [r for r in rows if r.alias == r.name and r.action != "apart" and not r.dated]
        self._by_key: dict[int, list[Alias]] = defaultdict(list)
        self._by_item: dict[int, list[Alias]] = defaultdict(list)
        for person in (True, False):
            parsed = parse([row.name for row in lasting], np.full(len(lasting), person), language)
            for row, key in zip(lasting, parsed.key.tolist(), strict=True):
                self._by_key[key].append(row)
            types = [type for type in _USUAL if (KINDS[kind_of(type)] == "person") == person]
            items = recognize(
                parsed, np.ones((len(lasting), len(types)), bool), types, language
            ).item
            for name, type in np.argwhere(items >= 0).tolist():
                row = lasting[name]
                if kind_of(row.type or row.only_type or types[type]) == kind_of(types[type]):
                    self._by_item[int(items[name, type])].append(row)

    def rows_named(self, names: list[str]) -> list[list[Alias]]:
        """For each name, the rows that give a mention that name."""
        return [self._by_name.get(key, []) for key in keys_of(names, self._language)]

    def actions(
        self, names: list[str], name: Array, types: list[str], type: Array, day: Array
    ) -> tuple[Array, Array]:
        """Whether the file names each use of a name, and whether it keeps it apart.

        name, type, day: [use], the first two indices into the lists.
        """
        rows = self.rows_named(names)
        named, apart = np.zeros((2, len(name)), bool)
        at = np.flatnonzero(np.fromiter(map(bool, rows), bool, len(rows))[name])
        uses = zip(at.tolist(), *(column[at].tolist() for column in (name, type, day)), strict=True)
        for use, own, own_type, own_day in uses:
            for row in rows[own]:
                if row.covers(own_day) and _fits(row, types[own_type]):
                    named[use], apart[use] = True, apart[use] or row.action == "apart"
        return named, apart

    def owner(self, key: int, item: int, type: str) -> Alias | None:
        """The one entity of the file whose name has this key, or else this item."""
        rows = [row for row in self._by_key.get(key, ()) if _fits(row, type)]
        rows = rows or self._by_item.get(item, [])
        return rows[0] if len({row[1:4] for row in rows}) == 1 else None


@lru_cache(maxsize=8)
def overrides(aliases: "Aliases | None", language: Language) -> Overrides | None:
    """The index of `aliases`, made once in each process; None if they have no rows."""
    return Overrides(aliases, language) if aliases is not None and aliases.rows else None


def _fits(row: Alias, type: str) -> bool:
    return type in (row.type, row.only_type) or not row.only_type
