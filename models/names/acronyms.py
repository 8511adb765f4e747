"""Joins a document's acronyms to the names that they were introduced with."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.cleaning import BRACKETED
from onoma.models.names.keys import key_hashes, keys_of
from onoma.models.names.variants import Joined, Variants
from onoma.models.spans import Spans
from onoma.models.text.hashing import KeyIndex, mix_each

_BRACKET = re.compile(r"""[»"”]? ?\([«"“]?""")
_GREEK = re.compile("[Ά-ώ]")
_LONGEST, _LONGEST_PARTICLE = 12, 3
_AS_PRINTED = Language("")
"""No look-alikes are mended in this language, so IBM keeps the letters of its Latin name."""


def join_acronyms(
    joined: Joined, spans: Spans, variants: Variants, target: Array, language: Language
) -> None:
    """In `target`, point each mention of an introduced acronym at its name's variant."""
    pairs = list(_introductions(joined, spans, variants))
    if not pairs:
        return
    mention, acronyms = zip(*pairs, strict=True)
    own, at = variants.of_mention, np.array(mention)
    names = [variants.forms.name[variant] for variant in own[at]]
    fit = np.array(abbreviations(acronyms, names))
    scope = spans.document[variants.mentions].astype(np.uint64) << np.uint64(16)
    scope |= variants.type[own].astype(np.uint64)
    keys, full = mix_each(scope[at], key_hashes(acronyms, language))[fit], own[at][fit]
    index = KeyIndex(keys)
    # An acronym introduced with two names joins neither.
    disputed = index.find(
        keys[variants.forms.key[full[index.find(keys)]] != variants.forms.key[full]]
    )
    found = index.find(mix_each(scope, variants.forms.key[own]))
    joins = (found >= 0) & ~np.isin(found, disputed)
    target[joins] = full[found[joins]]


def _introductions(joined: Joined, spans: Spans, variants: Variants) -> Iterator[tuple[int, str]]:
    """A mention and an acronym, for each «Name (ACRONYM)» or «ACRONYM (Name)»."""
    chosen, own, names = variants.mentions, variants.of_mention, variants.forms.name
    start = joined.origin[spans.document[chosen]] + spans.start[chosen]
    end = start + (spans.end - spans.start)[chosen]
    named, closed = ~variants.person[own], joined.chars[end - 1] == ord(")")
    for at in np.flatnonzero(named & closed).tolist():
        if inside := BRACKETED.search(variants.printed[own[at]] + "\n"):
            yield at, inside[1]
    near = named[1:] & named[:-1] & (np.abs(start[1:] - end[:-1]) <= 4)
    near &= (joined.chars[start[1:] - 1] == ord("(")) | (joined.chars[start[1:] - 2] == ord("("))
    for at in np.flatnonzero(near).tolist():
        if _BRACKET.fullmatch(joined.text, end[at], start[at + 1]):
            for name, other in ((at, at + 1), (at + 1, at)):
                if is_acronym(variants.printed[own[other]]) and " " in names[own[name]]:
                    yield name, names[own[other]]


def abbreviations(acronyms: Sequence[str], names: Sequence[str]) -> list[bool]:
    """Whether each acronym may stand for the name beside it."""
    if not acronyms:
        return []
    return list(map(_abbreviates, keys_of(acronyms, _AS_PRINTED), keys_of(names, _AS_PRINTED)))


def is_acronym(text: str) -> bool:
    """Whether `text` is one short word, mostly of capitals."""
    capitals = sum(map(str.isupper, text))
    return " " not in text and 2 <= capitals <= _LONGEST and capitals >= sum(map(str.islower, text))


def _abbreviates(acronym: str, name: str) -> bool:
    """Whether the acronym's letters come from the name. «Δήμος Αθηναίων (ΠΑΣΟΚ)» is no pair."""
    if _GREEK.search(name) and not _GREEK.search(acronym):
        return True  # The acronym of its name in another language: «Λαϊκό Κόμμα (PP)».
    initials, rest = "".join(word[0] for word in name.split()), iter(name)
    spelled = all(letter in rest for letter in acronym.replace(" ", ""))
    opens = acronym[:1] in initials[:2] and not _is_of_last_part(acronym, name.split())
    return opens and (spelled or (len(initials) > 1 and acronym.startswith(initials)))


def _is_of_last_part(acronym: str, words: list[str]) -> bool:
    """Whether the acronym is only that of «…de la Comisión Nacional de Energía (CNE)»."""
    telling = [at for at, word in enumerate(words) if len(word) > _LONGEST_PARTICLE]
    initials, before = "".join(words[at][0] for at in telling), len(telling) - len(acronym)
    if len(acronym) < 3 or before < 2 or initials.startswith(acronym):
        return False
    return initials.endswith(acronym) and telling[before] - 1 not in telling
