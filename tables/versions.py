"""Compares what a file gives tonight with what it gave before, and says which old captures leave.

A file that has lost rows may have been edited, but it may also have been rotated, emptied or half
copied. Its old captures leave only where the first is plain; otherwise they are marked `missing`.
"""

import enum
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from onoma.tables.identity import Rule, concealed
from onoma.tables.keys import (
    DAMAGED,
    DROPPED,
    ERASED,
    GONE,
    HALF,
    NOTICE,
    PRESENT,
    REJECTED,
    SKIPPED,
    Key,
    Neighbours,
)
from onoma.tables.sketches import overlap

_FEW_WORDS = 8
"""Too few to compare, as when a row is cut off just after it begins."""


class Cause(enum.IntEnum):
    """Why a file's old captures are in question."""

    CHANGED = 0
    READ_ANEW = 1
    """It is as it was, but the options or Onoma's readers are not."""
    PRUNED = 2


def compare(keys: list[Key], cause: Cause, prune: bool) -> None:
    """Settle one file's keys, given in the order of their sources.

    An old one `leaves`, or is `updated` with a new `missing`. A fresh one that adds nothing is
    DROPPED, and one that replaces an old one takes over its history.
    """
    captures = [key for key in keys if key.status not in (REJECTED, SKIPPED)]
    tombstones = [key for key in captures if key.status == ERASED and not key.fresh]
    fresh = [key for key in captures if key.fresh]
    old = [key for key in captures if not key.fresh and key.status != ERASED]
    rejects = Counter(key.fresh for key in keys if key.status == REJECTED)
    is_sound = bool(fresh) and not rejects[True]
    pairs = _Pairs(old, fresh)
    pairs.match(lambda key: (key.content, key.source, _crawl_time(key)))
    pairs.match(lambda key: (key.content, _crawl_time(key)))
    if cause == Cause.READ_ANEW:
        pairs.match(lambda key: None if key.missing else key.source)
        skipped = {key.source for key in keys if key.status == SKIPPED}
        leaving = {k for k in pairs.lost() if k.source in skipped or (k.is_page and is_sound)}
    else:
        leaving = _edit(pairs, is_sound, prune)
    _erase_again(pairs.gained(), tombstones)

    # Rejects that the file has always had do not show that it is damaged now.
    is_whole = bool(fresh) and cause == Cause.CHANGED and rejects[True] <= rejects[False]
    broken = {key.source for key in keys if key.fresh and key.status in (REJECTED, NOTICE)}
    for key in old:
        missing = GONE if is_whole and key.source not in broken else DAMAGED
        if successor := pairs.successors.get(key):
            missing = PRESENT
            _succeed(key, successor, cause)
        elif key.missing and (cause == Cause.READ_ANEW or (is_whole and not is_sound)):
            missing = key.missing
        key.leaves |= key in leaving or (prune and missing == GONE)
        key.missing, key.updated = missing, missing != key.missing


def bar_unknown(keys: list[Key], erased_ids: set[int]) -> None:
    """Erase again what format 1 erased from a file that is as it was.

    That format kept only an id, which a better reader changes. But a page of which the folder has
    no capture and no reject can only have been erased.
    """
    known = {key.source for key in keys if not key.fresh}
    for key in keys:
        is_saved_page = key.is_page and not key.is_crawled
        if key.source not in known and (is_saved_page or key.id_mark in erased_ids):
            key.status = ERASED


class _Pairs:
    """Old captures with the fresh ones that take their place."""

    def __init__(self, old: list[Key], fresh: list[Key]) -> None:
        self.old, self.fresh = old, fresh
        self.present = [key for key in old if not key.missing]
        self.successors: dict[Key, Key] = {}

    def lost(self) -> list[Key]:
        return [key for key in self.present if key not in self.successors]

    def gained(self) -> list[Key]:
        taken = set(self.successors.values())
        return [key for key in self.fresh if key not in taken and key.status != DROPPED]

    def match(self, label: Callable[[Key], Hashable]) -> None:
        """Pair those that are still single and have the same label, unless that is None."""
        waiting = defaultdict(list)
        for key in reversed(self.gained()):
            waiting[label(key)].append(key)
        waiting.pop(None, None)
        for key in self.old:
            if key not in self.successors and (found := waiting.get(label(key))):
                self.successors[key] = found.pop()


def _edit(pairs: _Pairs, is_sound: bool, prune: bool) -> set[Key]:
    """Pair the edited captures of a changed file. Gives those that leave with no successor."""
    unedited, spared = dict(pairs.successors), set()
    # Rows that went missing earlier may have come back edited.
    single = sorted((key for key in pairs.old if key not in unedited), key=lambda key: -key.missing)
    neighbours, at_source = Neighbours(single), {key.source: key for key in single}
    for key in pairs.gained():
        earlier = at_source.get(key.source)
        is_last = key is pairs.fresh[-1] and not prune
        if earlier and _is_stub(key, earlier):
            spared.add(earlier)
            if key.status != NOTICE and overlap(key, earlier) >= HALF and not prune:
                key.status = DROPPED
        elif is_last and (whole := _cut_from(key, [earlier, *neighbours.of(key)])):
            spared.add(whole)
            key.status = DROPPED
        else:
            for other in neighbours.of(key):
                if other not in pairs.successors and _is_edit(key, other):
                    pairs.successors[other] = key
                    break
    if _is_same_file(pairs, unedited):
        return set(pairs.lost()) - spared if is_sound else set()
    for earlier, key in pairs.successors.items():
        # A last row that was cut after its text has lost only its date or URL.
        is_last = key is pairs.fresh[-1] and earlier not in unedited and not prune
        if is_last and key.wording == earlier.wording and not key.dated_apart(earlier):
            key.status = DROPPED
    pairs.successors = unedited
    return set()


def _is_same_file(pairs: _Pairs, unedited: dict[Key, Key]) -> bool:
    """Whether most rows are still there, and the rest did not fall off one end."""
    present, fresh, successors = pairs.present, pairs.fresh, pairs.successors
    kept = [key for key in present if key in successors]
    # Rows that are merely alike prove nothing, since whole exports follow one formula.
    sure = [key for key in kept if key in unedited or _is_surely(successors[key], key)]
    if not kept or (len(present) > 1 and 2 * len(sure) < len(present)):
        return False
    lost, gained = pairs.lost(), set(pairs.gained())
    taken = [at for at, key in enumerate(fresh) if key not in gained and key.status != DROPPED]
    new_head, new_tail = (
        sum(key in gained for key in end) for end in (fresh[: taken[0]], fresh[taken[-1] :])
    )
    lost_head, lost_tail = present.index(kept[0]), len(present) - 1 - present.index(kept[-1])
    # A stream of rows can be cut between two of them. A zip or tar would show that it was.
    last, was_last = fresh[-1], present[-1]
    is_replaced = lost_tail <= new_tail and (last.ends or last.words >= was_last.words)
    if lost_tail and was_last.place and not is_replaced:
        return False
    return not lost or not ((gained and lost_head > new_head) or _are_oldest(lost, kept, gained))


def _are_oldest(lost: list[Key], kept: list[Key], gained: set[Key]) -> bool:
    """Whether rows have dropped out of an export of the last few days, or the last few rows."""
    dates = [key.stated for key in (*kept, *gained) if key.stated]
    if not dates or not all(key.stated for key in lost):
        return False
    newest_lost = max(key.stated for key in lost if key.stated)
    if gained:
        return newest_lost <= min(dates) < max(dates)
    return newest_lost < min(dates) and len(lost) > 1


def _is_surely(key: Key, earlier: Key) -> bool:
    """Whether more than a likeness shows that one row is an edit of another."""
    if key.wording == earlier.wording and not key.dated_apart(earlier):
        return True
    same_address = key.address == earlier.address and key.rule != Rule.PLAIN_ID
    return same_address or key.own_id == earlier.own_id


def _erase_again(gained: list[Key], tombstones: list[Key]) -> None:
    """Know an erased article in its own file, though an edit or an option gives it another id."""
    neighbours, at_source = Neighbours(tombstones), {key.source: key for key in tombstones}
    for key in gained if tombstones else ():
        here = at_source.get(concealed(key.source)) if key.is_page else None
        is_like = any(
            key.wording == other.wording or (key.repeats(other) and not key.dated_apart(other))
            for other in neighbours.of(key)
        )
        if key.words and (is_like or (here and here.words and overlap(key, here) >= HALF)):
            key.status = ERASED


def _is_edit(key: Key, earlier: Key) -> bool:
    if key.is_crawled or earlier.is_crawled:
        return (key.address, key.captured) == (earlier.address, earlier.captured)
    if key.part != earlier.part:
        return False
    if key.own_id == earlier.own_id and key.rule != Rule.STATED_URL:
        # A rotated export may count from 1 again, if nobody has vouched for its own ids.
        is_headed = key.has_headline_of(earlier) and not key.dated_apart(earlier)
        if key.rule != Rule.LIKELY_ID or is_headed:
            return True
    if key.wording == earlier.wording:
        return True
    if key.id_mark != earlier.id_mark:
        return False
    if key.dated_apart(earlier):
        # Each day's bulletin is much like the last, but a page with its own URL is that page.
        return (
            key.rule == Rule.STATED_URL and key.address == earlier.address and key.repeats(earlier)
        )
    return overlap(key, earlier) >= HALF


def _cut_from(last: Key, candidates: list[Key | None]) -> Key | None:
    """The row or text of which `last` is only the beginning. Pages and JSON show their own cuts."""
    if last.is_page or last.place.startswith("byte="):
        return None
    broken = (key for key in candidates if key and last.is_broken(key))
    return next((k for k in broken if last.words < _FEW_WORDS or overlap(last, k) >= HALF), None)


def _is_stub(key: Key, earlier: Key) -> bool:
    """Whether a page has been saved over with less than the article."""
    is_saved_page = key.is_page and not key.is_crawled and earlier.status != NOTICE
    return is_saved_page and (key.status == NOTICE or key.is_much_shorter(earlier))


def _succeed(earlier: Key, key: Key, cause: Cause) -> None:
    if (key.content, key.source, key.rule) == (earlier.content, earlier.source, earlier.rule):
        key.status = DROPPED
        return
    earlier.leaves = True
    key.first_seen, key.updated = earlier.first_seen, True
    # Otherwise `touch` would make an old wording newer than its correction in another file.
    if cause == Cause.READ_ANEW or key.wording == earlier.wording:
        key.captured = earlier.captured
    # An erasure order may name the document by an id that it once had.
    former = [earlier.own_mark] if earlier.own_id == earlier.doc_id != key.own_id else []
    key.marks = sorted({*key.marks, *earlier.marks, *former})


def _crawl_time(key: Key) -> object:
    return key.captured if key.is_crawled else None
