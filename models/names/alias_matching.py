"""Applies the user's aliases to mentions, and finds the names that they ask for."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.finding import Finder, insert
from onoma.models.names.forms import TEMPORAL
from onoma.models.names.grammar import ANY, FEMININE, MASCULINE, NOMINATIVE, is_form
from onoma.models.names.keys import entity_ids, key_hashes, keys_of
from onoma.models.names.variants import Joined, Variants, read_variants
from onoma.models.spans import Spans

NO_DAY, LAST_DAY = -(2**31), 2**31 - 1
"""The day of a document with no date, and a day after all others."""
_EPOCH = datetime.date(1970, 1, 1).toordinal()


def day_number(date: datetime.date | None) -> int:
    """The days since 1970, or NO_DAY."""
    return NO_DAY if date is None else date.toordinal() - _EPOCH


class Alias(NamedTuple):
    """One alias and what becomes of it. An empty field changes nothing."""

    alias: str
    name: str
    type: str
    id: str
    action: str
    only_type: str
    since: int = NO_DAY
    until: int = LAST_DAY
    """The first and last day of publication that it holds for, in days since 1970."""

    @property
    def dated(self) -> bool:
        return (self.since, self.until) != (NO_DAY, LAST_DAY)

    def covers(self, day: int) -> bool:
        """Whether it holds for a document of this day. One with no date is in no period."""
        return not self.dated or (day != NO_DAY and self.since <= day <= self.until)


class Matcher:
    """Aliases, indexed by their keys in one language."""

    def __init__(self, rows: Sequence[Alias], language: Language) -> None:
        self._rows, self._language = rows, language
        self._endings = language.data("names").get("ending_letters", "")
        self._exact: dict[str, list[int]] = defaultdict(list)
        for number, key in enumerate(keys_of([row.alias for row in rows], language)):
            self._exact[key].append(number)
        self._by_stems: dict[str, list[str]] = defaultdict(list)
        for key in self._exact if self._endings else ():
            self._by_stems[self._stems(key)].append(key)
        # Each of these has one more entry, for the row -1 of a mention with no alias.
        self._name = np.array([*(row.name for row in rows), ""], object)
        self._key = key_hashes(self._name.tolist(), language)
        self._id = np.array([*(row.id for row in rows), ""], object)
        self._blocks = np.array([*(row.action == "block" for row in rows), False])
        self._types = sorted({row.type for row in rows} - {""})
        numbers = {type: number for number, type in enumerate(self._types)}
        self._type = np.array([*(numbers.get(row.type, -1) for row in rows), -1])
        wanted = [row for row in rows if row.action == "find"]
        self._finder = wanted and Finder(
            [row.alias for row in wanted], [numbers[row.type] for row in wanted], language
        )

    def add_found(self, texts: Sequence[str], joined: Joined, spans: Spans, days: Array) -> Spans:
        """`spans` with the names that must be found. days: [text], when each was published."""
        if not self._finder:
            return spans
        found, tokens = self._finder(texts, tuple(self._types))
        _, variants = read_variants(joined, found, np.arange(len(found)), self._language)
        own = variants.of_mention
        (rows,) = self._match(variants, found.types, [own], days[found.document], finding=True)
        wanted = [
            row >= 0 and self._is_wanted(row, variants.printed[variant])
            for row, variant in zip(rows.tolist(), own.tolist(), strict=True)
        ]
        return insert(spans, found, np.flatnonzero(wanted), tokens)

    def apply(
        self,
        spans: Spans,
        variants: Variants,
        target: Array,
        name: Array,
        entity_id: Array,
        days: Array,
    ) -> tuple[Spans, Array]:
        """Change `name` and `entity_id` in place; return the spans that are left, and their places.

        `target` is the variant that each span was joined to.
        """
        own = variants.of_mention
        own_row, row = self._match(variants, spans.types, [own, target], days[spans.document])
        document = spans.document.astype(np.int64) * len(variants.printed)
        # What the file says of an acronym holds for the name that the document gives it. A
        # surname is another matter: the document knows better whose it is.
        lent = (own_row >= 0) & (own != target) & ~variants.person[own] & ~self._blocks[own_row]
        if lent.any():
            loans = dict(
                zip((document + target)[lent].tolist(), own_row[lent].tolist(), strict=True)
            )
            unclaimed = np.flatnonzero(row < 0)
            row[unclaimed] = [loans.get(key, -1) for key in (document + target)[unclaimed].tolist()]
        kept = np.flatnonzero(~(self._blocks[row] | self._blocks[own_row]))

        types = tuple(dict.fromkeys([*spans.types, *self._types]))
        numbers = np.array([*map(types.index, self._types), 0])
        type = np.where(self._type[row] < 0, spans.type, numbers[self._type[row]]).astype(np.int16)
        matched = np.flatnonzero(row >= 0)
        made = np.array(entity_ids(types, type[matched], self._key[row[matched]]), object)
        given = self._id[row[matched]]
        name[matched], entity_id[matched] = (
            self._name[row[matched]],
            np.where(given == "", made, given),
        )
        dated = np.array([name in TEMPORAL for name in types], bool)[type]
        name[dated] = entity_id[dated] = None
        return replace(spans, types=types, type=type).select(kept), kept

    def _stems(self, key: str) -> str:
        return " ".join([word[:2] + word[2:].rstrip(self._endings) for word in key.split()])

    def _is_wanted(self, row: int, printed: str) -> bool:
        """A name is not found in the common word that it is spelled like: «ελπίδα», «αν»."""
        alias = self._rows[row].alias
        if alias.isupper() and len(alias) <= 4 and not printed.isupper():
            return False
        return alias.islower() or not printed.islower()

    def _match(
        self,
        variants: Variants,
        types: Sequence[str],
        chosen: Sequence[Array],
        day: Array,
        finding: bool = False,
    ) -> list[Array]:
        """For each array of a variant a mention, each mention's row, or -1. day: [mention]."""
        resolved = keys_of(variants.forms.name, self._language)
        printed = keys_of(variants.printed, self._language)
        rows, dated = np.full(len(resolved), -1), {}
        facts = (variants.forms.stands.tolist(), variants.person.tolist(), variants.type.tolist())
        for at, (key, text, cue, person, type) in enumerate(
            zip(resolved, printed, *facts, strict=True)
        ):
            # «του Παπαδάκη» is printed like a woman's name; a person goes by the nominative.
            candidates = self._exact.get(key) or (None if person else self._exact.get(text))
            if not candidates and self._endings and (cue & ANY or ANY) & ~NOMINATIVE:
                candidates = self._inflected(key, cue if person else ANY)
            if candidates and any(self._rows[number].dated for number in candidates):
                dated[at] = candidates, types[type]
            elif candidates:
                rows[at] = self._choose(candidates, types[type], finding, NO_DAY)
        found = [rows[variant] for variant in chosen]
        for variant, row in zip(chosen, found, strict=True):
            for mention in np.flatnonzero(np.isin(variant, list(dated))).tolist():
                row[mention] = self._choose(*dated[variant[mention]], finding, day[mention])
        return found

    def _inflected(self, key: str, cue: int) -> list[int]:
        """The rows of the one alias of which `key` is a form that the lexicon did not know."""
        fitting = []
        for alias in self._by_stems.get(self._stems(key), ()):
            changed = [(a, b) for a, b in zip(key.split(), alias.split(), strict=True) if a != b]
            if all(
                is_form(word, nominative, self._language)
                and cue & (MASCULINE if nominative[-1] == "σ" else FEMININE)
                for word, nominative in changed
            ):
                fitting.append(alias)
        return self._exact[fitting[0]] if len(fitting) == 1 else []

    def _choose(self, candidates: Sequence[int], type: str, finding: bool, day: int) -> int:
        """Of the rows of one alias, the one for a mention of `type`; the narrower comes first."""
        best = -1
        for number in sorted(candidates, key=lambda number: not self._rows[number].dated):
            row = self._rows[number]
            if not row.covers(day) or (best >= 0 and self._rows[best].dated > row.dated):
                continue
            if finding:
                if row.action == "find" and row.type == type:
                    return number
            elif row.only_type == type or (row.action == "find" and row.type == type):
                return number
            elif not row.only_type and (type not in TEMPORAL or row.type or row.action):
                best = number
        return best
