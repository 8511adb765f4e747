"""The fields of the embedded index, and what a document puts in each.

The index holds all that search and the explorer show, so that no query reads the tables. How a
document prints an entity is spelt into its terms; that then changes with the document, and is read
back by prefix. The rest of what is known of an entity is in `directory`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Any
from zlib import crc32

from onoma.common.errors import needs_extra
from onoma.models.knowledge import knowledge
from onoma.models.languages import Language
from onoma.models.names.keys import keys_of
from onoma.pipelines.index.documents import Document
from onoma.pipelines.index.mapping import NAME_FIELDS
from onoma.pipelines.index.words import analyzer, tantivy

with needs_extra("search"):
    from msgspec import msgpack

HEADLINE_WEIGHT = 3
"""A mention in the headline counts as this many."""
LONGEST_NAME = 200
REMEMBERED_FORMS = 200_000
SEPARATOR = "\x1f"
"""Between the parts of a term."""
OWN = "="
"""Marks an entity's own name among the others that it is found under."""
CREDITS = ("authors", "sections")
"""Fields that hold keys, so that «ΠΟΛΙΤΙΚΗ» and «Πολιτική» are one section."""

_GREEK_ENDING = re.compile(r"(?<=[α-ω]{3})ι?(ου|οι|εω|[αεηιοω])?[νσ]?\b")


def schema() -> tantivy.Schema:
    """The fields. Days are numbers such as 19740720."""
    fields = tantivy.SchemaBuilder()
    for words in ("title", "text"):
        fields.add_text_field(words, tokenizer_name="whitespace")
    # A term a mention, so that BM25 favours the documents that dwell on an entity or a place.
    fields.add_text_field("entities", tokenizer_name="raw", index_option="freq")
    fields.add_text_field("places", tokenizer_name="whitespace", index_option="freq")
    for listed in (
        "doc_id",
        "language",
        "dates",  # first day, last day
        "lookup",  # a name's shelf, its key's digest, OWN or nothing, entity
        "forms",  # entity, type, name, name as printed if it differs
        "repeats",  # entity, its mentions beyond the first
        "credits",  # one of CREDITS, a key, as it is printed
        "surnames",  # of authors, as keys
    ):
        fields.add_text_field(listed, tokenizer_name="raw", index_option="basic")
    for facet in (*NAME_FIELDS.values(), *CREDITS):
        fields.add_text_field(facet, fast=True, tokenizer_name="raw", index_option="basic")
    fields.add_integer_field("published", fast=True)
    fields.add_integer_field("month", fast=True)
    fields.add_bytes_field("stored", stored=True)
    return fields.build()


def day_number(day: str) -> int:
    """An ISO date as the index holds it."""
    return int(day.replace("-", ""))


def digest(text: str) -> str:
    """A short stand-in for `text`: a new term costs time by the byte."""
    return f"{crc32(text.encode()):x}"


def shelf(type: str, key: str) -> str:
    """What a name's key has in common with those of its other case forms."""
    return digest(type + " ".join(map(_without_ending, key.split(" "))))


@lru_cache(REMEMBERED_FORMS)
def _without_ending(word: str) -> str:
    return _GREEK_ENDING.sub("", word)


@lru_cache(REMEMBERED_FORMS)
def credit_key(printed: str) -> str:
    """An author or a section without case, accents and punctuation."""
    return keys_of([printed[:LONGEST_NAME]], Language(""))[0]


def restore(stored: tantivy.Document) -> Document:
    """The document that `Encoder.encode` stored."""
    return msgpack.decode(stored["stored"][0], type=Document)


Form = tuple[str, str, str, str]
"""An entity's id, its type, its name, and that name as printed if it differs."""


class Encoder:
    """Turns documents into tantivy's, remembering the terms of the names that it has met."""

    def __init__(self) -> None:
        self._schema = schema()
        self._lookups: dict[str, dict[Form, list[str]]] = defaultdict(dict)

    def encode(self, batch: list[Document]) -> Iterator[tantivy.Document]:
        """The batch's documents, language by language."""
        for language, group in groupby(sorted(batch, key=_language), _language):
            documents = list(group)
            forms = [_forms(document) for document in documents]
            self._learn(language, set().union(*forms))
            texts = [text for d in documents for text in (d.title or "", d.text)]
            words = iter(analyzer(language).joined(texts))
            for document, own in zip(documents, forms, strict=True):
                fields = self._fields(document, own)
                fields.update(title=next(words), text=next(words))
                yield tantivy.Document.from_dict(fields, self._schema)

    def _learn(self, language: str, forms: set[Form]) -> None:
        """Look up a batch's new names all at once, which is far cheaper than one by one."""
        if len(known := self._lookups[language]) > REMEMBERED_FORMS:
            known.clear()
        new = {form: _callings(form) for form in forms if form not in known}
        keys = iter(keys_of(list(chain.from_iterable(new.values())), Language(language)))
        for form, names in new.items():
            entity, type, own, _ = form
            known[form] = [
                SEPARATOR.join((shelf(type, key), digest(key), OWN * (name == own), entity))
                for name, key in zip(names, keys, strict=False)
            ]

    def _fields(self, document: Document, forms: set[Form]) -> dict[str, Any]:
        language = _language(document)
        headline = len(document.title or "")
        entities: list[str] = []
        places: list[str] = []
        dates = set()
        counts: dict[str, int] = {}
        for start, _, _, _, _, entity, _, first_day, last_day, place in document.mentions:
            if entity:
                weight = HEADLINE_WEIGHT if start < headline else 1
                entities += [entity] * weight
                counts[entity] = counts.get(entity, 0) + 1
                if place is not None:
                    places += [_around(place)] * weight
            elif first_day and last_day:
                dates.add(first_day + SEPARATOR + last_day)
        fields: dict[str, Any] = {
            "doc_id": document.doc_id,
            "language": language,
            "entities": entities,
            "places": " ".join(places),
            "dates": list(dates),
            "lookup": list(chain.from_iterable(map(self._lookups[language].__getitem__, forms))),
            "forms": list(map(SEPARATOR.join, forms)),
            "repeats": [f"{entity}{SEPARATOR}{n - 1}" for entity, n in counts.items() if n > 1],
            "stored": msgpack.encode(document),
            **_credits(document),
        }
        for type, facet in NAME_FIELDS.items():
            fields[facet] = list({form[0] for form in forms if form[1] == type})
        if day := document.published:
            fields.update(published=day_number(day), month=day_number(day) // 100)
        return fields


def _credits(document: Document) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {"credits": []}
    for field, values in zip(CREDITS, (document.authors or (), [document.section]), strict=True):
        keyed = {key: value for value in values if value and (key := credit_key(value))}
        fields[field] = list(keyed)
        fields["credits"] += [SEPARATOR.join((field, *pair)) for pair in keyed.items()]
    return fields | {"surnames": [key.rpartition(" ")[2] for key in fields["authors"]]}


def _language(document: Document) -> str:
    return document.language or ""


@cache
def _around(place: int) -> str:
    return " ".join(map(str, knowledge().around(place)))


def _forms(document: Document) -> set[Form]:
    return {
        (entity, type, (name or text)[:LONGEST_NAME], "" if text == name else text[:LONGEST_NAME])
        for _, _, type, text, name, entity, _, _, _, _ in document.mentions
        if entity
    }


def _callings(form: Form) -> list[str]:
    """The names under which a search finds the entity."""
    _, type, name, printed = form
    names = {name, printed or name}
    if type == "PERSON" and len(words := name.split()) > 1:
        names |= {words[-1], f"{name[0]}. {words[-1]}", f"{words[0]} {words[-1]}"}
    return list(names)
