"""Text to the terms that the embedded index holds: folded, stemmed words.

Words are cut and folded by the recogniser's tokeniser, so search forgives what it forgives:
capitals, accents, Latin look-alikes in Greek words, the stops of «Ο.Τ.Ε.».
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.common.errors import needs_extra
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.letters import to_text
from onoma.models.text.tokenizer import Tokenizer, fold

with needs_extra("search"):
    import tantivy as tantivy  # The other modules take it from here, past this check.

REMEMBERED_WORDS = 400_000
LONGEST_TERM = 40
"""A longer run of letters is cut here, in documents and queries alike."""


class Terms(NamedTuple):
    """The words of a batch of texts, without the punctuation."""

    terms: pa.Array
    """string [word]."""
    first: Array
    """[text + 1]: each text's first word."""
    start: Array
    """[word]: code points into the texts, were they joined by line ends."""
    end: Array


class _Step(NamedTuple):
    """Replaces the longest listed ending that leaves enough of a word."""

    replacements: dict[str, str]
    shortest: int
    lengths: dict[str, list[int]]
    """Of the endings worth trying, by a word's last two letters. Most words have none."""
    otherwise: list[int]

    @classmethod
    def of(cls, rules: dict[str, Any], language: Language) -> "_Step":
        replacements = _inverted(rules["endings"], language)
        single = {1} & set(map(len, replacements))
        lengths: dict[str, set[int]] = {}
        for ending in replacements:
            lengths.setdefault(ending[-2:], set(single)).add(len(ending))
        ordered = {tail: sorted(found, reverse=True) for tail, found in lengths.items()}
        return cls(replacements, rules["shortest"], ordered, list(single))


class Analyzer:
    """Finds terms by the rules in a language pack's `search.toml`; with none, it only folds."""

    def __init__(self, language: Language) -> None:
        pack = language.data("search")
        self._tokenizer = Tokenizer(language)
        self._steps = [_Step.of(step, language) for step in pack.get("steps", [])]
        self._short_stems = frozenset(pack.get("short_stems", []))
        self._irregular = _inverted(pack.get("irregular", {}), language)
        self._snowball = None
        if "snowball" in pack:
            builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
            self._snowball = builder.filter(tantivy.Filter.stemmer(pack["snowball"])).build()
        self._term = lru_cache(REMEMBERED_WORDS)(self._stem)

    def analyze(self, texts: Sequence[str]) -> Terms:
        """Every word of `texts` as a term, with its place."""
        tokens = self._tokenizer(texts)
        bounds = tokens.words.bounds
        letters = np.insert(tokens.words.letters[: bounds[-1]], bounds[1:], ord("\n"))
        words = to_text(letters).split("\n")[:-1]
        distinct = pa.array(list(map(self._term, words)), pa.string())
        is_word = pc.not_equal(distinct, "").to_numpy(zero_copy_only=False)
        kept = np.flatnonzero(is_word[tokens.word])
        first = np.searchsorted(kept, tokens.first).astype(np.int32)
        return Terms(distinct.take(tokens.word[kept]), first, tokens.start[kept], tokens.end[kept])

    def joined(self, texts: Sequence[str]) -> list[str]:
        """Each text's terms, with a space between them.

        >>> analyzer("el").joined(["Οι ΚΥΒΕΡΝΗΣΕΙΣ,", "η κυβέρνηση"])
        ['οι κυβερνηση', 'η κυβερνηση']
        """
        found = self.analyze(texts)
        lists = pa.ListArray.from_arrays(found.first, found.terms)
        return list(pc.binary_join(lists, " ").to_pylist())

    def _stem(self, word: str) -> str:
        if not word[:1].isalnum():
            return ""
        for replacements, shortest, lengths, otherwise in self._steps:
            for length in lengths.get(word[-2:], otherwise):
                if (replacement := replacements.get(word[-length:])) is not None:
                    stem = word[:-length]
                    if len(stem) >= shortest or stem in self._short_stems:
                        word = stem + replacement
                        break
        word = self._irregular.get(word, word)
        return (self._snowball.analyze(word)[0] if self._snowball else word)[:LONGEST_TERM]


def analyzer(language: str | None) -> Analyzer:
    """The analyzer for a language code. Languages with no rules share one."""
    return _analyzer(language if language and Language(language).data("search") else "")


def readings(words: Sequence[str], languages: Iterable[str]) -> list[set[tuple[str, ...]]]:
    """For each typed word, the runs of terms that it may stand as in texts of `languages`.

    Case matters to the tokeniser, which reads a printed «NATO» as Greek and «Nato» as Latin.
    """
    spellings = [spelt for word in words for spelt in (word, word.lower(), word.upper())]
    found: list[set[tuple[str, ...]]] = [set() for _ in words]
    for reader in {analyzer(language) for language in languages}:
        for number, terms in enumerate(reader.joined(spellings)):
            if terms:
                found[number // 3].add(tuple(terms.split(" ")))
    return found


@cache
def _analyzer(code: str) -> Analyzer:
    return Analyzer(Language(code))


def _inverted(table: dict[str, str], language: Language) -> dict[str, str]:
    return {old: new for new, olds in table.items() for old in fold(olds.split(), language)}
