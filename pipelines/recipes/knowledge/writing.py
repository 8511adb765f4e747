"""Writes the items, their names and the index of those names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from onoma.models.arrays import Array
from onoma.models.knowledge import name_index
from onoma.models.knowledge.name_index import LANGUAGE_FLAGS, Match, Role
from onoma.models.knowledge.sounds import READINGS, sounds_of_keys
from onoma.models.knowledge.table import DECIMALS, ITEMS, LANGUAGES, NAMES
from onoma.pipelines.recipes.knowledge.catalogue import (
    GREEK,
    MODEL_WRITTEN,
    Catalogue,
    Item,
    Name,
    key,
)
from onoma.pipelines.recipes.knowledge.declension import abbreviated, other_cases

LEAST_SOUNDED = {"PERSON": 3.9, "ORGANIZATION": 3.5, "LOCATION": 4.7}
"""The renown from which an item is found by sound. Lower, chance likenesses outnumber true ones."""
SHORT_NAME = 4
OWN_ACRONYM = 5.3
"""The renown from which a body is the usual meaning of a name so short; set by reading samples."""
FEWEST_SOUNDS = 3
MOST_SOUNDED_WORDS = 3
_ACCENT = re.compile("[άέήίόύώΆΈΉΊΌΎΏΐΰ]")
SAINTS = ("αγιοσ ", "αγια ", "αγιοι ", "αγιεσ ", "παναγια ", "προφητησ ")

Entry = tuple[str, int, int]
"""A key, an item and flags."""


def write(catalogue: Catalogue, ordinary: dict[str, set[str]], folder: Path) -> str:
    """Write the three files, and say what they hold."""
    for item in catalogue:
        if item.code and not item.names:
            item.names[item.code] = Name("localis", Role.RARE, set())
    items = [item for item in catalogue if item.names]
    items.sort(key=lambda i: (i.type, i.kind, i.country or "", i.wikidata or 0, i.geonames_id or 0))
    if len(items) > 1 << name_index.ITEM_BITS:
        raise ValueError(f"{len(items):,} items do not fit the index's entries")
    number = {item: index for index, item in enumerate(items)}
    for item in items:
        _settle_labels(item)
    names = [_name_row(number[item], item, name) for item in items for name in sorted(item.names)]
    _write_items([_item_row(item, number) for item in items], folder / "items.arrow")
    _write_names(pa.Table.from_pylist(names, NAMES), folder / "names.parquet")
    entries = _index(items, ordinary)
    np.save(folder / "index.npy", entries)
    return f"{len(items):,} items, {len(names):,} names, {len(entries):,} entries"


def _settle_labels(item: Item) -> None:
    """Every item gets a label, and one with a Greek name a Greek label."""
    item.labels = {language: name for language, name in item.labels.items() if name in item.names}
    ranked = sorted(item.names, key=lambda name: (item.names[name].role, name.isupper(), len(name)))
    if greek := next(filter(GREEK.search, ranked), None):
        label = item.labels.setdefault("el", greek)
        if not _ACCENT.search(label):  # The sources have «Γλυφαδα» beside «Γλυφάδα».
            same = (name for name in ranked if key(name) == key(label) and _ACCENT.search(name))
            item.labels["el"] = label if label.isupper() else next(same, label)
    if ranked and not item.labels:
        item.labels["en"] = ranked[0]


def _item_row(item: Item, number: dict[Item, int]) -> dict[str, Any]:
    row = {column: getattr(item, column) for column in ITEMS.names if column not in LANGUAGES}
    usual = item.labels.get("en") or min(item.labels.values())
    row.update(dict.fromkeys(LANGUAGES), en=usual)
    row.update({language: name for language, name in item.labels.items() if name != usual})
    row.update(renown=round(item.renown, 1), parents=[number[parent] for parent in item.parents])
    row.update(
        {axis: row[axis] and round(row[axis], DECIMALS) for axis in ("latitude", "longitude")}
    )
    return row


def _name_row(number: int, item: Item, name: str) -> dict[str, Any]:
    known = item.names[name]
    languages = "" if "" in known.languages else " ".join(sorted(known.languages))
    values = number, name, languages, known.role, known.source
    return dict(zip(NAMES.names, values, strict=True))


def _write_items(rows: list[dict[str, Any]], path: Path) -> None:
    """One batch, not compressed, so that it can be used where it is mapped."""
    columns = [_column([row[field.name] for row in rows], field.type) for field in ITEMS]
    with pa.ipc.new_file(path, ITEMS) as file:
        file.write_batch(pa.record_batch(columns, ITEMS))


def _column(values: list[Any], type: pa.DataType) -> pa.Array:
    """With 0 or NaN under each null number, so that NumPy can read it without a copy."""
    null = np.array([value is None for value in values])
    if pa.types.is_dictionary(type):
        codes = {value: code for code, value in enumerate(["", *sorted({*values} - {None})])}
        indices = pa.array(np.array([codes[value or ""] for value in values], np.uint8), mask=null)
        return pa.DictionaryArray.from_arrays(indices, list(codes))
    if not pa.types.is_primitive(type):
        return pa.array(values, type)
    empty = np.nan if pa.types.is_floating(type) else 0
    filled = [empty if value is None else value for value in values]
    return pa.array(np.array(filled, type.to_pandas_dtype()), mask=null)


def _write_names(table: pa.Table, path: Path) -> None:
    pq.write_table(
        table,
        path,
        compression="zstd",
        compression_level=19,
        use_dictionary=["languages", "role", "source"],
        column_encoding={"item": "DELTA_BINARY_PACKED"},
        data_page_size=1 << 23,
    )


def _index(items: list[Item], ordinary: dict[str, set[str]]) -> Array:
    exact: list[Entry] = []
    inflected: list[Entry] = []
    sounded: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for number, item in enumerate(items):
        for name, known in item.names.items():
            if len(spelt := key(name)) < 2:
                continue
            flags = _flags(name, known, item, ordinary)
            exact.append((spelt, number, flags))
            if known.role == Role.RARE or flags & name_index.ACRONYM:
                continue
            if greek := GREEK.search(name):
                forms = other_cases(spelt, whole=item.type == "PERSON")
                if item.type == "LOCATION":
                    forms = forms.union(*map(abbreviated, [spelt, *forms]))
                inflected += [(form, number, flags) for form in forms]
            if item.renown >= LEAST_SOUNDED[item.type] and spelt.count(" ") < MOST_SOUNDED_WORDS:
                readings = ("greek",) if greek or item.country == "GR" else READINGS
                if known.role == Role.LABEL or item.kind in ("club", "politician"):
                    sounded[readings].append((spelt, number, flags))
    parts = [_pack(exact, Match.EXACT), _pack(inflected, Match.INFLECTED)]
    for readings, entries in sounded.items():
        parts += _by_sound(entries, readings)
    return _merged(np.concatenate(parts))


def _by_sound(entries: list[Entry], readings: tuple[str, ...]) -> Iterator[Array]:
    lines = "\n".join(spelt for spelt, _, _ in entries)
    for reading in readings:
        pairs = zip(sounds_of_keys(lines, reading).split("\n"), entries, strict=True)
        yield _pack([(k, *entry[1:]) for k, entry in pairs if len(k) >= FEWEST_SOUNDS], Match.SOUND)


def _flags(name: str, known: Name, item: Item, ordinary: dict[str, set[str]]) -> int:
    spelt, everywhere = key(name), bool({"", "el"} & known.languages)
    languages = ["el"] if GREEK.search(name) else sorted(known.languages - {""}) or ["en"]
    acronym = name.isupper() and (" " not in spelt and len(spelt) <= 8)
    # «Labour Party» and «White House» name many things, but «Good Hope» is a town's own name.
    described = item.type == "ORGANIZATION" or (item.kind == "town" and known.role != Role.LABEL)
    words = spelt.split() if described and name not in item.vouched else [spelt]
    common = spelt.startswith(SAINTS) or any(ordinary[code].issuperset(words) for code in languages)
    if item.type == "PERSON" and " " in spelt:
        # «Απόστολος Ανδρέας» is made of first names, and is a church's name too.
        saintly = known.role != Role.LABEL and ordinary["el"].issuperset(spelt.split())
        common |= saintly or (item.has_namesakes and spelt.count(" ") == 1)
    elif item.type == "ORGANIZATION" and name not in item.vouched:
        # The sample lacks most bodies of each acronym, and most sports' teams of each country.
        short = " " not in spelt and len(spelt) <= SHORT_NAME and item.renown < OWN_ACRONYM
        common = common or short or (item.kind == "national team" and spelt.count(" ") < 2)
    elif acronym and name in item.vouched:
        common = False
    return (
        known.role
        | name_index.ACRONYM * (acronym and known.source != "whosonfirst")
        | name_index.ORDINARY * common
        | name_index.MODEL_WRITTEN * (known.source == MODEL_WRITTEN)
        | sum(f for code, f in LANGUAGE_FLAGS.items() if everywhere or code in known.languages)
    )


def _pack(entries: list[Entry], match: Match) -> Array:
    if not entries:
        return np.empty(0, np.uint64)
    keys, items, flags = zip(*entries, strict=True)
    low = np.array(items, np.uint64) << np.uint64(name_index.FLAG_BITS) | np.array(flags, np.uint64)
    return np.asarray(name_index.hashes("\n".join(keys), match) | low)


def _merged(entries: Array) -> Array:
    """One entry for each key of an item: its best role, with the languages of all its spellings."""
    owner, flags = entries >> np.uint64(name_index.FLAG_BITS), entries.astype(np.uint8)
    written = flags & (name_index.MODEL_WRITTEN | name_index.ACRONYM)
    order = np.lexsort((flags, written, flags & name_index.ROLE, owner))
    first = np.flatnonzero(np.r_[True, np.diff(owner[order]) != 0])
    shared = np.bitwise_or.reduceat(flags[order], first) & sum(LANGUAGE_FLAGS.values())
    return np.asarray(entries[order][first] | shared)
