"""Decides which captures under one address are one article, and which of them is shown."""

import datetime
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.tables import identity
from onoma.tables.erasure import Orders
from onoma.tables.identity import Rule
from onoma.tables.keys import (
    COPY,
    DROPPED,
    ERASED,
    HALF,
    IN_DOCUMENTS,
    IN_TOMBSTONES,
    JOINED,
    NOTICE,
    OLDER,
    PART,
    SHOWN,
    STUB,
    WITHDRAWAL,
    WITHDRAWN,
    Key,
    Neighbours,
    grouped,
)
from onoma.tables.sketches import overlap

_NEVER = datetime.datetime.min.replace(tzinfo=datetime.UTC)
_DECISIONS_AT_ONCE = 5000
_REWRITE_LENGTH = 0.8
"""A page with a new text under the old headline is a wall if it is this much shorter."""


@dataclass
class Choices:
    """What was decided under some addresses. A fresh capture that is not listed is added."""

    decided: list[Key] = field(default_factory=list)
    tombstones: list[Key] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    counts: Counter[tuple[str, object]] = field(default_factory=Counter)


def choose(rows: pa.Table, orders: Orders, review: bool) -> Iterator[Choices]:
    """Settle each address of `rows` that this run has touched, or with `review` all of them."""
    address = np.unique(rows["address"].to_numpy(), return_inverse=True)[1]
    fresh = rows["fresh"].to_numpy()
    altered = pc.or_(pc.or_(rows["leaves"], rows["updated"]), orders.may_name(rows)).to_numpy()
    is_plain = pc.is_in(rows["status"], pa.array(IN_DOCUMENTS)).to_numpy() & ~altered
    alone = is_plain & (np.bincount(address)[address] == 1)
    touched = np.bincount(address, fresh | altered | review)[address] > 0
    choices = Choices()
    for keys in grouped(rows.filter(touched & ~alone), "address"):
        _settle(keys, orders, choices)
        if len(choices.decided) > _DECISIONS_AT_ONCE:
            yield choices
            choices = Choices()
    yield choices


def _settle(keys: list[Key], orders: Orders, choices: Choices) -> None:
    stored = {key: (key.doc_id, key.status) for key in keys}
    before = {key.doc_id: key for key in keys if not key.fresh and key.status in IN_DOCUMENTS}
    _keep_times_of_moved(keys)
    # A document in parts is joined anew from those that are left.
    has_parts = any(key.part is not None for key in keys)
    for key in keys:
        if key.leaves or (has_parts and key.status == JOINED):
            key.status = DROPPED
    documents = _documents([key for key in keys if key.status != DROPPED])
    after, counts = set(), choices.counts
    # An order means the article that has the id in the tables, though it may pass on tonight.
    held = {key: doc_id for doc_id, key in before.items() if key.status != DROPPED}
    taken = {*held.values()}
    for doc_id, (texts, walls) in documents.items():
        captures = texts + walls
        ids = {doc_id, *(key.own_id for key in captures if key.own_id not in documents)}
        ids = ids - taken | {held[key] for key in captures if key in held}
        named = orders.naming(captures, ids)
        if named or any(key.status == ERASED for key in captures):
            counts["articles", "excluded"] += sum(
                k.fresh and k.status != WITHDRAWAL for k in captures
            )
            counts["documents", "erased"] += sum(one in before for one in ids)
            counts.update(("applied", m) for m in {*named, *(k.record_mark for k in texts)} if m)
            counts.update(("erased", identity.concealed(key.source)) for key in captures if named)
            _erase(texts, walls)
        elif shown := _show(texts, walls):
            after.add(doc_id)
            counts.update(("spared", mark) for mark in orders.plain_ids(captures))
            for key in shown if shown != [before.get(doc_id)] else ():
                key.change = "changed" if doc_id in before else "added"
        for key in captures:
            key.doc_id = doc_id
    choices.removed += before.keys() - after
    if len(after) > 1 and any(k.fresh and k.rule in (Rule.PLAIN_ID, Rule.LIKELY_ID) for k in keys):
        counts["ids", "repeated"] += 1

    for key in keys:
        if key.fresh or key.updated or key.change or stored[key] != (key.doc_id, key.status):
            _record(key, choices)


def _record(key: Key, choices: Choices) -> None:
    if key.fresh and key.status not in (*IN_DOCUMENTS, ERASED, WITHDRAWAL, DROPPED):
        choices.counts["articles", "parts" if key.status == PART else "duplicates"] += 1
    choices.counts["touched", key.stored_in] = 1
    if key.status == PART:
        choices.counts["with parts", key.stored_in] = 1
    if key.status in IN_TOMBSTONES:
        stone = replace(key)
        if key.status == ERASED:
            stone.source = identity.concealed(key.source)
            stone.marks, stone.id_mark, stone.missing = [], None, 0
        choices.tombstones.append(stone)
        key.status = DROPPED
    choices.decided.append(key)


def _keep_times_of_moved(keys: list[Key]) -> None:
    """Copying an archive gives its files new times in any order, which must not undo anything."""
    pruned = {key.content: key for key in keys if key.leaves and not key.is_crawled}
    for key in keys:
        if key.fresh and not key.updated and (earlier := pruned.get(key.content)):
            key.captured, key.first_seen = earlier.captured, earlier.first_seen


def _documents(keys: list[Key]) -> dict[str, tuple[list[Key], list[Key]]]:
    """Each article's captures, and the walls that stood in its place, by the article's id.

    The id is the own id of the capture that was seen first.
    """
    # Longest first, so that a story that grew, and any teaser of it, finds its fullest form.
    texts = sorted((key for key in keys if key.status != NOTICE), key=lambda key: -key.words)
    sure = [key for key in texts if key.rule == Rule.SAME_ID]
    fullest: dict[Key, Key] = dict.fromkeys(sure, sure[0]) if sure else {}
    neighbours = Neighbours(sure if len(sure) < len(texts) else ())
    for key in (key for key in texts if key.rule != Rule.SAME_ID):
        alike = (fullest[other] for other in neighbours.of(key) if _is_same(key, other))
        fullest[key] = next(alike, key)
        neighbours.add(key)
    article = next((fullest[key] for key in texts if key.stated), texts[0] if texts else None)
    is_dated = any(key.stated for key in texts)
    dated = {fullest[key] for key in texts if key.stated}
    groups: dict[Key | None, tuple[list[Key], list[Key]]] = {}
    for key in keys:
        own = fullest.get(key)
        is_wall = not own or (own not in dated and _is_wall(own, article or own, is_dated))
        groups.setdefault(article if is_wall else own, ([], []))[is_wall].append(key)

    firsts = {min(own or walls, key=_first_seen): (own, walls) for own, walls in groups.values()}
    documents = {}
    # Of two that came together, the one that has the plain id keeps it.
    in_turn = sorted(firsts, key=lambda key: (_first_seen(key), key.doc_id != key.own_id))
    for key in sorted(in_turn, key=lambda key: all(k.rule != Rule.SAME_ID for k in firsts[key][0])):
        doc_id = key.own_id
        while doc_id in documents:
            doc_id = identity.digest(doc_id, key.wording).hex()
        documents[doc_id] = firsts[key]
    return documents


def _is_same(key: Key, longer: Key) -> bool:
    """Whether two captures under one address are of one article."""
    is_apart, same_id = key.dated_apart(longer), key.own_id == longer.own_id
    if key.rule == Rule.PLAIN_ID:
        # Two exports may both have a row 7, so only its very text will do, or an erased one's like.
        is_erased = ERASED in (key.status, longer.status)
        is_like = key.body == longer.body or (is_erased and key.repeats(longer))
        return same_id or (bool(key.words) and is_like and not is_apart)
    same_headline = key.has_headline_of(longer)
    if is_apart and key.rule == Rule.CRAWLED_SECTION:
        return same_headline and key.wording == longer.wording
    # One URL or id cannot show two stories of one day under one headline, so it was rewritten.
    is_placed = key.rule in (Rule.CRAWLED, Rule.LIKELY_ID) or (key.is_crawled and key.stated)
    if same_headline and is_placed and not is_apart:
        return True
    if same_headline or (same_id and not is_apart):
        return overlap(key, longer) >= HALF
    return bool(key.words) and key.repeats(longer)


def _is_wall(undated: Key, article: Key, is_dated: bool) -> bool:
    """Whether a crawler's undated page, with a text of its own, only stood in for the article."""
    if undated is article or not undated.is_crawled or ERASED in (undated.status, article.status):
        return False
    if undated.rule == Rule.CRAWLED:
        return is_dated or undated.is_much_shorter(article)
    return is_dated and undated.is_much_shorter(article)


def _show(texts: list[Key], walls: list[Key]) -> list[Key]:
    """Give each capture of an article its status. Gives those that make the document."""
    for key in walls:
        key.status = NOTICE if key.status == NOTICE else STUB
    texts = _oldest_first(texts)
    is_withdrawn = bool(texts) and texts[-1].status == WITHDRAWAL
    texts = [key for key in texts if key.status not in IN_TOMBSTONES]
    if is_withdrawn or not texts or texts[0].part is not None:
        for key in texts:
            key.status = WITHDRAWN if is_withdrawn else PART
        return [] if is_withdrawn else texts
    fullest = max(texts, key=lambda key: key.words)
    at, shown = [(at, key) for at, key in enumerate(texts) if not _is_stub(key, fullest)][-1]
    for place, key in enumerate(texts):
        if key is not shown:
            key.status = COPY if key.wording == shown.wording else OLDER if place < at else STUB
    shown.status = JOINED if shown.status == JOINED else SHOWN
    return [shown]


def _oldest_first(texts: list[Key]) -> list[Key]:
    """A copy of a file is as old as its original, or it would undo the corrections made since.

    A copy has the same record at the same place, under a name that differs by more than its
    numbers. The next export of a series may really go back to an earlier wording.
    """
    texts = sorted(texts, key=lambda key: (key.version or 0, key.captured or _NEVER))
    originals: dict[tuple[int, str], int] = {}
    age = {}
    for at, key in enumerate(texts):
        first = originals.setdefault((key.content, key.place), at)
        is_copy = first < at and identity.series(key.source) != identity.series(texts[first].source)
        age[key] = first if is_copy and not key.is_crawled else at
    return sorted(texts, key=age.__getitem__)


def _is_stub(key: Key, fullest: Key) -> bool:
    if key.is_much_shorter(fullest):
        return key.is_page or key.is_broken(fullest)
    is_shorter = key.words < _REWRITE_LENGTH * fullest.words
    return key.is_page and is_shorter and overlap(key, fullest) < HALF


def _erase(texts: list[Key], walls: list[Key]) -> None:
    """Leave a tombstone for each wording, by which later captures of the article are known."""
    tombstones = {key.wording: key for key in sorted(texts, key=_first_seen)[::-1]}
    for key in texts + walls:
        key.status = ERASED if tombstones.get(key.wording) is key else DROPPED


def _first_seen(key: Key) -> datetime.datetime:
    return key.first_seen or _NEVER
