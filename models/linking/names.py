"""The names of some documents, as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.groups import encode
from onoma.models.linking.parsing import PERSON, Parsed, kinds, letters_of, parse_column
from onoma.models.linking.periods import days

COUNTS = ("mentions", "confidence", "gender", "role")


@dataclass(frozen=True)
class Names:
    """The names of documents of one language. Arrays have an entry a name; see `NAME`."""

    language: Language
    bounds: Array
    """[document + 1]: each one's first name."""
    owner: Array
    """Its document."""
    day: Array
    type: Array
    types: list[str]
    string: Array
    strings: list[str]
    acronym: Array
    """-1 if it has none."""
    acronyms: list[str]
    mentions: Array
    confidence: Array
    gender: Array
    role: Array

    @cached_property
    def reading(self) -> tuple[Array, Parsed]:
        """Each name's place among the distinct ones, and those."""
        person = (kinds(self.types) == PERSON)[self.type]
        return parse_column(self.string, self.strings, person, self.language)

    @cached_property
    def letters(self) -> Array:
        """uint64: those of each of `acronyms`, and then 0."""
        return letters_of(self.acronyms, self.language)


def by_language(table: pa.Table) -> Iterator[tuple[Language, Array, pa.Table]]:
    """Each language of a table, the places of its rows, and those rows."""
    language, codes = encode(table["language"])
    for at, code in [*enumerate(codes), (-1, "")]:
        if len(chosen := np.flatnonzero(language == at)):
            yield Language(code), chosen, table if len(chosen) == len(table) else table.take(chosen)


def read_names(documents: pa.Table, language: Language) -> tuple[Names, pa.StructArray]:
    """The names in a table with the columns `published` and `names`, and the same as NAME."""
    lists = documents["names"].combine_chunks()
    values, bounds = lists.flatten(), lists.offsets.to_numpy().astype(np.int64)
    owner = np.arange(len(lists)).repeat(np.diff(bounds))
    day = days(documents["published"])[owner]
    (type, types), (string, strings), (acronym, acronyms) = (
        encode(values.field(column)) for column in ("type", "name", "acronym")
    )
    coded = type, types, string, strings, acronym, acronyms
    counts = (values.field(column).to_numpy() for column in COUNTS)
    return Names(language, bounds - bounds[0], owner, day, *coded, *counts), values
