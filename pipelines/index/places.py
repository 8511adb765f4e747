"""The place that each mention counts for, as an item of the knowledge table.

It is the item of the mention's entity, wherever linking gave the item in that document. The name
decides only in tables from before linking, for a part of a place («νότια Κρήτη»), and for a
country's name that is tagged as an organisation, as governments and teams often are.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array
from onoma.models.knowledge import Match, Role, knowledge
from onoma.models.knowledge.places import NOWHERE, meanings, parts_of_names, resolve_places
from onoma.pipelines.store import Tables
from onoma.tables import layout
from onoma.tables.tallies import name_of_each_mention


def is_linked(tables: Tables) -> bool:
    """Whether the tables' entities were linked. Those of release 0.1 were not."""
    return bool(tables.files("names"))


def vouched(tables: Tables, documents: str, mentions: int) -> Array:
    """bool: for each mention of a file of documents, whether its own link has an item.

    A church shares its entity with the village of its name, which gains its facts from some other
    document. Were the church to count, it would also change on a night that leaves it unchanged.
    """
    details = f"{layout.DETAILS}/{documents.partition('/')[2]}"
    if not (is_linked(tables) and tables.folder.exists(details)):
        return np.ones(mentions, bool)
    rows = tables.folder.read(details, ["name_index", "links"])
    links = rows["links"].combine_chunks()
    own = name_of_each_mention(rows.append_column("names", links))
    return np.asarray(links.flatten().field("item").take(own).is_valid())


class Places:
    """The places of some tables' entities."""

    def __init__(self, tables: Tables) -> None:
        self._linked = is_linked(tables)
        columns = ["entity_id", "name", "wikidata_id", "geonames_id", "country"]
        ids, items = [pa.array([], pa.string())], [np.empty(0, np.int32)]
        for name in tables.files("entities") if self._linked else ():
            for entities in tables.scan(name, columns):
                item = _items(entities)
                ids += entities["entity_id"].filter(item != NOWHERE).chunks
                items.append(item[item != NOWHERE])
        self._ids, self._items = pa.concat_arrays(ids), np.r_[np.concatenate(items), NOWHERE]

    def of(self, mentions: pa.Table, document: Array, languages: pa.Array) -> pa.Array:
        """Each mention's place, or null.

        `mentions` has the column `vouched`, and `document` gives each one's index into `languages`.
        """
        place = self._items[pc.index_in(mentions["entity_id"], self._ids).fill_null(-1).to_numpy()]
        place[~np.asarray(mentions["vouched"])] = NOWHERE
        language = languages.fill_null("").take(document)
        kept = pc.and_(pc.is_valid(mentions["name"]), pc.is_valid(mentions["entity_id"]))
        located, bodies = (
            np.asarray(pc.and_(kept, pc.equal(mentions["type"], type)))
            for type in ("LOCATION", "ORGANIZATION")
        )
        for code in language.unique().to_pylist():
            own = np.asarray(pc.equal(language, code))
            rows = np.flatnonzero(own & bodies & (place == NOWHERE))
            place[rows] = _countries(mentions["name"].take(rows), code)
            rows = np.flatnonzero(own & located)
            found = self._by_name(mentions["name"].take(rows), document[rows], code)
            place[rows] = np.where(place[rows] == NOWHERE, found, place[rows])
        return pa.array(place, pa.int32(), mask=place == NOWHERE)

    def _by_name(self, names: pa.ChunkedArray, document: Array, language: str) -> Array:
        distinct, name = _distinct(names)
        unlisted = np.setdiff1d(np.arange(len(distinct)), meanings(distinct, language).name)
        shortened = np.zeros(len(distinct), bool)
        for at, part in listed_parts([distinct[index] for index in unlisted], language).items():
            distinct[unlisted[at]], shortened[unlisted[at]] = part, True
        # Where linking left a listed name without a place, that stands.
        wanted = shortened[name] | (not self._linked)
        rows = np.flatnonzero(np.isin(document, document[wanted]))
        found = np.full(len(name), NOWHERE, np.int32)
        found[rows] = resolve_places(document[rows], [distinct[n] for n in name[rows]], language)
        return np.where(wanted, found, NOWHERE)


def listed_parts(names: Sequence[str], language: str) -> dict[int, str]:
    """The longest part that is a listed place, by the index of each unlisted name that has one."""
    parts = list(parts_of_names(names, language))
    listed = meanings([part for _, part in parts], language).name.tolist() if parts else []
    return dict(parts[at] for at in sorted(listed, reverse=True))


@cache
def code(place: int) -> str:
    """How OpenSearch knows a place: by its code, or else its GeoNames or Wikidata id."""
    known = knowledge()
    return str(
        known["code"][place] or known["geonames_id"][place] or f"Q{known['wikidata'][place]}"
    )


def _items(entities: pa.Table) -> Array:
    """The place whose facts each entity has."""
    known = knowledge()
    item = known.with_ids(entities["wikidata_id"], entities["geonames_id"]).copy()
    # A place that no published table lists, such as many a Greek island, has only its name.
    rows = np.flatnonzero((item == NOWHERE) & np.asarray(entities["country"].is_valid()))
    unlisted = entities.take(rows)
    found = known.lookup(unlisted["name"].to_pylist(), "")
    found = found[
        (found.role < Role.RARE)
        & (known["wikidata"][found.item] + known["geonames_id"][found.item] == 0)
        & (known["country"][found.item] == unlisted["country"].to_numpy()[found.name])
        & (known["type"][found.item] == "LOCATION")
    ]
    item[rows[found.name]] = found.item
    return np.where(known["type"][item] == "LOCATION", item, NOWHERE)


def _countries(names: pa.ChunkedArray, language: str) -> Array:
    distinct, name = _distinct(names)
    found = knowledge().lookup(distinct, language, Match.INFLECTED)
    capitals = np.fromiter(map(str.isupper, distinct), bool, len(distinct))
    found = found[(knowledge()["kind"][found.item] == "country") & (found.role < Role.RARE)]
    # «US» is a country only in capitals.
    found = found[found.acronym <= capitals[found.name]]
    country = np.full(len(distinct), NOWHERE, np.int32)
    country[found.name[::-1]] = found.item[::-1]
    return np.asarray(country[name])


def _distinct(names: pa.ChunkedArray) -> tuple[list[str], Array]:
    encoded = names.combine_chunks().dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
