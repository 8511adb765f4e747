"""Turns a `Query` into tantivy's. Nothing here calls a query parser: words are only words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product, takewhile

from onoma.apps.search.entities import Entities
from onoma.apps.search.query import Period, Query
from onoma.models.knowledge import Match
from onoma.models.knowledge.places import meanings
from onoma.models.languages import Language
from onoma.models.names.forms import name_keys
from onoma.pipelines.index.fields import SEPARATOR, credit_key, day_number, digest, schema, shelf
from onoma.pipelines.index.places import listed_parts
from onoma.pipelines.index.words import readings, tantivy

TITLE_BOOST = 1.5
SCHEMA = schema()
EVERYTHING = tantivy.Query.all_query()
_BETWEEN_WORDS = re.compile(r"\s+|[,;](?!\d)")


@dataclass
class Matching:
    """A query for the index, and what in a document answers it."""

    query: tantivy.Query = EVERYTHING
    ranked: bool = False
    """Whether some documents answer it better than others."""
    terms: set[str] = field(default_factory=set)
    entities: set[str] = field(default_factory=set)
    places: set[int] = field(default_factory=set)
    mentioned: Period | None = None
    unknown: list[str] = field(default_factory=list)
    """Names that neither the archive nor the knowledge table has."""


def term(field: str, value: str) -> tantivy.Query:
    """Documents with this term, scored by BM25."""
    return tantivy.Query.term_query(SCHEMA, field, value, "freq")


class Matcher:
    """Looks names and dates up in the index, and builds queries from what it finds."""

    def __init__(self, searcher: tantivy.Searcher, entities: Entities) -> None:
        self._searcher, self._listed = searcher, entities
        self._languages = [code for code, _ in searcher.terms_with_prefix("language", "")]

    def __call__(self, query: Query) -> Matching:
        """The matching for `query`. Scores add up: the words', then each name's and place's."""
        meant = [self._listed.ids(entity) for entity in query.entities]
        found = Matching(entities=set().union(*meant), mentioned=query.mentioned)
        scored = [any_of([term("entities", entity) for entity in ids]) for ids in meant]
        words = [query.words] if query.match == "phrase" else _BETWEEN_WORDS.split(query.words)
        words = [word for word in words if word.strip()]
        for type, name in query.names():
            named = self._name(type, name, found)
            # The paper's ranking: the words find a document, and the place raises its score.
            if type == "LOCATION" and self._take(name, words):
                named = any_of([named, self._words([name], "phrase", found)])
            scored.append(named)
        if words:
            scored.append(self._words(words, query.match, found))
        filters = [self.author(name) for name in query.authors]
        if query.sections:
            filters.append(_among("sections", map(credit_key, query.sections)))
        if query.published:
            filters.append(_published(query.published))
        if query.mentioned:
            filters.append(self._mentioned(query.mentioned))
        parts = scored + [tantivy.Query.const_score_query(part, 0) for part in filters]
        found.query, found.ranked = all_of(parts) if parts else EVERYTHING, bool(scored)
        return found

    def _take(self, name: str, words: list[str]) -> bool:
        """Remove `name` from `words`, if it stands there."""
        size = min(len(name.split()), len(words)) or 1
        windows = [" ".join(words[at : at + size]) for at in range(len(words) - size + 1)]
        asked, *typed = readings([name, *windows], self._languages)
        for at, runs in enumerate(typed):
            if runs & asked:
                del words[at : at + size]
                return True
        return False

    def _words(self, words: list[str], match: str, found: Matching) -> tantivy.Query:
        parts = []
        for runs in filter(None, readings(list(dict.fromkeys(words)), self._languages)):
            found.terms.update(*runs)
            title, text = (_best(_run(field, run) for run in runs) for field in ("title", "text"))
            parts.append(any_of([text, tantivy.Query.boost_query(title, TITLE_BOOST)]))
        return any_of(parts) if match == "any" or not parts else all_of(parts)

    def _name(self, type: str, name: str, found: Matching) -> tantivy.Query:
        entities = self._entities(type, name) or self._listed.known_as(type, name)
        found.entities |= entities
        options = [any_of([term("entities", entity) for entity in sorted(entities)])]
        if type == "LOCATION" and (place := self._place(name, bool(entities))) is not None:
            found.places.add(place)
            options.append(term("places", str(place)))
        elif not entities:
            found.unknown.append(name)
        return _best(options)

    def _entities(self, type: str, name: str) -> set[str]:
        """Those of which `name` is a form."""
        keys = self._keys(name)
        if type == "PERSON":  # Catalogues put the surname first.
            keys |= self._keys(" ".join(reversed(name.split())))
        entities = self._listed.called(type, keys)
        digests, others = set(map(digest, keys)), set()
        for prefix in {shelf(type, key) + SEPARATOR for key in keys}:
            for entry, _ in self._searcher.terms_with_prefix("lookup", prefix):
                _, key, own, entity = entry.split(SEPARATOR, 3)
                if key in digests and self._is_live("lookup", entry):
                    entities.add(entity)
                elif own and key not in digests:
                    others.add(entity)
        # The tagger leaves a name as printed when unsure, so an entity's own may be inflected.
        for entity in others - entities:
            prefix, named = entity + SEPARATOR, term("entities", entity)
            forms = self._searcher.terms_with_prefix("forms", prefix, named, limit=1)
            if forms and self._keys(forms[0][0].split(SEPARATOR)[2]) & keys:
                entities.add(entity)
        return entities

    def author(self, name: str) -> tantivy.Query:
        """An author's name as it stands, or else any name or surname that it is a form of."""
        if self._is_live("authors", exact := credit_key(name)) and " " in exact:
            return term("authors", exact)
        turned = " ".join(reversed(name.split()))
        keys = {exact, *map(credit_key, self._keys(name) | self._keys(turned))}
        return any_of([_among("authors", keys), _among("surnames", keys)])

    def _is_live(self, field: str, entry: str) -> bool:
        """The terms of a replaced document stay listed until tantivy next merges its files."""
        return bool(self._searcher.search(term(field, entry), 1, count=False).hits)

    def _keys(self, name: str) -> set[str]:
        # In a Greek text a printed «NATO» is read as Greek, and «Nato» as Latin.
        spellings = {name, name.upper(), name.lower()} if name.isascii() else {name}
        languages = map(Language, self._languages)
        return {
            key
            for spelt, language in product(spellings, languages)
            for key in name_keys(spelt, language)
        }

    def _place(self, name: str, is_entity: bool) -> int | None:
        """The likeliest meaning. A doubtful one counts only if the archive has no such entity."""
        # The archive's commonest language comes first, and with it its idea of home.
        for language in [*self._languages[:1], "en"]:
            meant = meanings([name], language)
            if not len(meant.item) and (part := listed_parts([name], language).get(0)):
                meant = meanings([part], language)
            sure, spelt = meant.least_backing == 1, meant.match < Match.SOUND
            if found := [*meant.item[sure], *meant.item[spelt & (not is_entity)]]:
                return int(found[0])
        return None

    def _mentioned(self, period: Period) -> tantivy.Query:
        first, last = period.first.isoformat(), period.last.isoformat()
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(first, last, strict=True))
        spans = self._searcher.terms_with_prefix("dates", "".join(sign for sign, _ in shared))
        inside = [span for span, _ in spans if first <= span and span[-len(last) :] <= last]
        return _among("dates", inside)


def _among(field: str, values: Iterable[str]) -> tantivy.Query:
    return tantivy.Query.term_set_query(SCHEMA, field, sorted(values))


def _published(period: Period) -> tantivy.Query:
    first, last = (day_number(day.isoformat()) for day in (period.first, period.last))
    return tantivy.Query.range_query(SCHEMA, "published", tantivy.FieldType.Integer, first, last)


def _run(field: str, terms: tuple[str, ...]) -> tantivy.Query:
    if len(terms) == 1:
        return term(field, terms[0])
    return tantivy.Query.phrase_query(SCHEMA, field, list(terms))


def all_of(queries: list[tantivy.Query]) -> tantivy.Query:
    """Documents that match every one, with the sum of their scores."""
    return tantivy.Query.boolean_query([(tantivy.Occur.Must, query) for query in queries])


def any_of(queries: list[tantivy.Query]) -> tantivy.Query:
    """Documents that match one or more, with the sum of their scores."""
    return tantivy.Query.boolean_query([(tantivy.Occur.Should, query) for query in queries])


def _best(queries: Iterable[tantivy.Query]) -> tantivy.Query:
    return tantivy.Query.disjunction_max_query(list(queries))
