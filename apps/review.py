"""The links that a person should look at, as rows of an aliases file."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from onoma.common.errors import OnomaError
from onoma.models.names.aliases import MAX_NAME, REVIEW
from onoma.pipelines.store import Tables

DOUBTFUL = (
    "ambiguous",
    "unknown",
    "surname",
    "initials",
    "short_name",
    "spelling",
    "acronym",
    "type",
    "similar",
    "country",
)
"""The reasons for a link that rest on the rest of the archive."""
_UNSETTLED = ("ambiguous", "unknown")
_AROUND = 60
"""Characters of context on each side of a mention."""
_SHOWN = 5


class Draft(NamedTuple):
    """One name. The first seven fields are columns of an aliases file."""

    alias: str
    name: str
    """The entity that has most of its mentions."""
    type: str
    action: str
    only_type: str
    from_: str
    to: str
    mentions: int
    reason: str
    entities: str
    """Where its mentions went, with counts."""
    context: str


def draft_aliases(tables: Tables, limit: int) -> list[Draft]:
    """The `limit` names with the most mentions whose link is doubtful."""
    if tables.files("mentions") and not tables.files("names"):
        raise OnomaError("these tables have no links yet; run `onoma extract` on them once more")
    chosen = _most_doubtful(tables, limit)
    links: dict[str, list[dict[str, Any]]] = {name_id: [] for name_id in chosen.to_pylist()}
    for row in _rows(tables, tables.files("names"), "name_id", chosen):
        links[row["name_id"]].append(row)
    ids = pa.array({row["entity_id"] for rows in links.values() for row in rows}, pa.string())
    found = _rows(tables, tables.files("entities"), "entity_id", ids, ["entity_id", "name", "type"])
    entities = {row["entity_id"]: row for row in found}
    for rows in links.values():
        rows.sort(
            key=lambda row: (row["reason"] not in DOUBTFUL, -row["mentions"], row["entity_id"])
        )
    contexts = _contexts(
        tables, {(rows[0]["name"], rows[0]["entity_id"]) for rows in links.values()}
    )
    drafts = [_draft(rows, entities, contexts) for rows in links.values()]
    drafts = [draft for draft in drafts if max(len(draft.alias), len(draft.name)) <= MAX_NAME]
    return sorted(drafts, key=lambda draft: (-draft.mentions, draft.alias))


def _draft(
    rows: list[dict[str, Any]], entities: dict[str, Any], contexts: dict[tuple[str, str], str]
) -> Draft:
    shares: Counter[str] = Counter()
    for row in rows:
        label = "(unsettled)" if row["reason"] in _UNSETTLED else entities[row["entity_id"]]["name"]
        shares[label] += row["mentions"]
    first = rows[0]
    settled = next((row for row in rows if row["reason"] not in _UNSETTLED), first)
    entity = entities[settled["entity_id"]]
    retyped = settled["reason"] == "type"
    return Draft(
        first["name"],
        entity["name"],
        entity["type"] if retyped else "",
        REVIEW,
        "" if retyped else entity["type"],
        "",
        "",
        shares.total(),
        first["reason"],
        " | ".join(f"{name} {count}" for name, count in shares.most_common(_SHOWN)),
        contexts.get((first["name"], first["entity_id"]), ""),
    )


def _most_doubtful(tables: Tables, limit: int) -> pa.Array:
    """Name ids. One name's rows may be in any file, so each file's are summed first."""
    sums = pa.table({"name_id": pa.array([], pa.string()), "mentions": pa.array([], pa.int64())})
    for file in tables.files("names"):
        parts = [
            rows.filter(pc.is_in(rows["reason"], pa.array(DOUBTFUL))).select(sums.column_names)
            for rows in tables.scan(file, ["name_id", "mentions", "reason"])
        ]
        grouped = pa.concat_tables([sums, *parts]).group_by("name_id", use_threads=False)
        sums = grouped.aggregate([("mentions", "sum")]).rename_columns({"mentions_sum": "mentions"})
    ranked = sums.sort_by([("mentions", "descending"), ("name_id", "ascending")])
    return ranked["name_id"].combine_chunks()[:limit]


def _rows(
    tables: Tables, files: list[str], key: str, wanted: pa.Array, columns: list[str] | None = None
) -> Iterator[dict[str, Any]]:
    for file in files:
        for rows in tables.scan(file, columns):
            yield from rows.filter(pc.is_in(rows[key], wanted)).to_pylist()


def _contexts(tables: Tables, wanted: set[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """A line of text around a mention, for each pair of a name and an entity."""
    contexts: dict[tuple[str, str], str] = {}
    for documents, mentions in tables.segments():
        missing = pa.array([f"{id} {name}" for name, id in wanted - contexts.keys()], pa.string())
        if mentions is None or not len(missing):
            continue
        spans: dict[tuple[str, str], dict[str, Any]] = {}
        for rows in tables.scan(
            mentions, ["doc_id", "start_char", "end_char", "name", "entity_id"]
        ):
            at = pc.index_in(
                missing, pc.binary_join_element_wise(rows["entity_id"], rows["name"], " ")
            )
            for row in rows.take(at.drop_null()).to_pylist():
                spans.setdefault((row["name"], row["entity_id"]), row)
        ids = pa.array({row["doc_id"] for row in spans.values()}, pa.string())
        found = _rows(tables, [documents] if spans else [], "doc_id", ids, ["doc_id", "text"])
        texts = {row["doc_id"]: row["text"] for row in found}
        for pair, row in spans.items():
            text, start, end = texts[row["doc_id"]], row["start_char"], row["end_char"]
            before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
            contexts[pair] = " ".join(f"…{before}[{text[start:end]}]{after}…".split())
    return contexts
