"""Each printed name in the nominative, on its own: before a document's names are joined."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.capitals import spell_places
from onoma.models.names.cleaning import clean
from onoma.models.names.grammar import FORMAL, slots
from onoma.models.names.inflection import inflect
from onoma.models.names.keys import hash_lines, key_letters, keys_of, stems
from onoma.models.names.polishing import polish
from onoma.models.names.settling import settle
from onoma.models.names.spelling import read_parts, write
from onoma.models.text.letters import code_points

TEMPORAL = ("DATE", "TIME")
"""The types that are no names."""
KINDS = ("other", "place", "person")
_QUERY_CUES = (
    0,
    FORMAL | slots("masculine genitive"),
    *map(slots, ("masculine neuter genitive", "masculine accusative", "feminine genitive")),
    *map(slots, ("feminine accusative", "masculines feminines neuters genitive")),
)


def kind_of(type: str) -> int:
    """The index in KINDS of the rules for names of this type."""
    return {"PERSON": 2, "PER": 2, "PESSOA": 2, "LOCATION": 1, "LOC": 1, "GPE": 1}.get(type, 0)


@dataclass(frozen=True, slots=True)
class Forms:
    """Names of one kind. Each field has an entry a name unless it says otherwise."""

    name: list[str]
    key: Array
    """uint64: the hash of the name's key."""
    spelling: Array
    """uint64: the hash of the name as it is spelled."""
    doubtful: Array
    """bool: it was printed in capitals, and another mention may spell it better."""
    stands: Array
    """int32: its cue; a person's is narrowed by the name's own words."""
    word_of: Array
    """[word]: the name that each spelled-out word of a person's name is in, in order."""
    stem: Array
    """uint64 [word]: see `keys.stems`."""


def nominatives(printed: Sequence[str], cues: Array, kind: str, language: Language) -> Forms:
    """The forms of names of one of KINDS, given the cue before each."""
    parts, tokens = read_parts(clean(printed, kind, language), kind, language)
    owner = np.repeat(np.arange(len(printed)), np.diff(parts.first))
    edit, stands = inflect(parts, cues, kind == "person", language)
    word_of, stem = owner[:0], np.zeros(0, np.uint64)
    if kind == "person":
        word_of = owner[parts.spelled]
        stem = stems(tokens.words, language)[tokens.word[parts.spelled]]
    doubtful = np.zeros(len(printed), bool)
    doubtful[owner[parts.doubtful]] = True
    joined = write(parts, edit, language)
    shown = polish(settle(joined, parts, tokens, edit, cues, kind, language), kind, language)
    if kind == "place":
        shown = spell_places(shown, parts, tokens, owner, doubtful, language)
    names = shown.split("\n")[1:-1]
    if "\n\n" in joined:
        names = [name or text for name, text in zip(names, printed, strict=True)]
    key, spelling = hash_lines(key_letters(joined, language)), hash_lines(code_points(shown))
    return Forms(names, key, spelling, doubtful, stands, word_of, stem)


def name_keys(query: str, language: Language) -> list[str]:
    """The keys of the names that `query` may be a form of; the first is the key of `query` itself.

    Index each name under `keys_of(names)`, and look a query up under all of these. A query
    has no article, so they include nominatives that tagging would not dare to choose.

    >>> name_keys("ΤΣΙΠΡΑ", Language("el"))
    ['τσιπρα', 'τσιπρασ']
    """
    cues, names = np.array(_QUERY_CUES, np.int32), [query]
    for kind in ("person", "other"):
        names += nominatives([query] * len(cues), cues, kind, language).name
    return list(dict.fromkeys(keys_of(names, language)))
