"""The items while they are being gathered."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from onoma.models.knowledge.name_index import Role, spellings
from onoma.models.knowledge.table import KINDS
from onoma.models.languages import Language

MODEL_WRITTEN = "model-written"
GREEK = re.compile(r"[\u0370-\u03ff\u1f00-\u1fff]")
_TYPES = {kind: type for type, kinds in KINDS.items() for kind in kinds}
_NAME = re.compile(r"[A-Za-zÀ-ž\u0218-\u021b\u0370-\u03ff\u1e00-\u1fff\d .,&'’‘ʻ´′+!/-]{2,70}")
_REMARK = re.compile(r"\s*\(.*?\)")


@dataclass
class Name:
    """What is known of one name of an item."""

    source: str
    role: Role
    languages: set[str]


@dataclass(eq=False)
class Item:
    """A row of `items.arrow`, with its names."""

    kind: str
    renown: float = 0
    country: str | None = None
    parents: list["Item"] = field(default_factory=list)
    code: str | None = None
    wikidata: int | None = None
    geonames_id: int | None = None
    latitude: float | None = None
    longitude: float | None = None
    gender: str | None = None
    born: int | None = None
    died: int | None = None
    first_year: int | None = None
    last_year: int | None = None
    names: dict[str, Name] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    vouched: set[str] = field(default_factory=set)
    """Names that are known to mean it, though they may be made of common words."""
    has_namesakes: bool = False
    """For a person: others are likely to bear the same full name."""

    @property
    def type(self) -> str:
        """The type of its mentions."""
        return _TYPES[self.kind]

    def call(self, name: str, source: str, language: str = "", role: Role = Role.ALIAS) -> None:
        """Add a name, unless it is no proper name. A language's first `LABEL` stays its label."""
        name = " ".join(_REMARK.sub("", name).split())
        if not _NAME.fullmatch(name) or name == name.lower():
            return
        language = "el" if GREEK.search(name) else language.replace("el", "en")
        if role == Role.LABEL and self.labels.setdefault(language or "en", name) != name:
            role = Role.ALIAS
        known = self.names.setdefault(name, Name(source, role, set()))
        if role < known.role:
            known.role = role
            known.languages.discard("")
        if role < Role.RARE or known.role == Role.RARE:
            known.languages.add(language)

    def spellings(self, rarest: Role = Role.ALIAS) -> set[str]:
        """Its names as they are looked up."""
        return {key(name) for name, known in self.names.items() if known.role <= rarest}

    def around(self) -> set["Item"]:
        """The place itself and all that hold it."""
        return {self}.union(*(parent.around() for parent in self.parents))


class Catalogue:
    """All the items, each found by any of its ids."""

    def __init__(self) -> None:
        self._items: dict[Item, None] = {}
        self.by_code: dict[str, Item] = {}
        self.by_geonames: dict[int, Item] = {}
        self.by_wikidata: dict[int, Item] = {}

    def __iter__(self) -> Iterator[Item]:
        return iter(list(self._items))

    def add(self, item: Item) -> Item:
        """Keep the item. An id that another already has is taken from it."""
        self._items[item] = None
        if item.code:
            self.by_code[item.code] = item
        if item.geonames_id and self.by_geonames.setdefault(item.geonames_id, item) is not item:
            item.geonames_id = None
        if item.wikidata and self.by_wikidata.setdefault(item.wikidata, item) is not item:
            item.wikidata = None
        return item

    def identify(self, item: Item, qid: str) -> None:
        """Give a Wikidata id to an item that has none."""
        item.wikidata = item.wikidata or int(qid[1:])
        self.add(item)

    def forget_id(self, item: Item) -> None:
        """Take an item's Wikidata id from it."""
        del self.by_wikidata[item.wikidata or 0]
        item.wikidata = None

    def by_name(
        self, wanted: Callable[[Item], object], rarest: Role = Role.ALIAS
    ) -> dict[str, list[Item]]:
        """The wanted items under the key of each name."""
        found = defaultdict(list)
        for item in filter(wanted, self):
            for spelt in sorted(item.spellings(rarest)):
                found[spelt].append(item)
        return found


@cache
def key(name: str) -> str:
    """A name as it is looked up."""
    return spellings([name], Language(""))[0]


def only(items: Iterable[Item]) -> Item | None:
    """The item, if there is just one."""
    distinct = set(items)
    return distinct.pop() if len(distinct) == 1 else None


def json_lines(path: Path) -> list[dict[str, Any]]:
    """The rows of a compressed JSON Lines file."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))
