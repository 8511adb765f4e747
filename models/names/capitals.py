"""Spells places that are printed in capitals as the knowledge table does: «ΣΟΦΙΑ» is Σόφια.

The lexicon would give them a common word's accent. This comes after a name's id, like `settling`.
"""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.grammar import ACRONYM, CAPITALS
from onoma.models.names.spelling import Parts
from onoma.models.text.letters import GREEK, LOWER, UPPER
from onoma.models.text.tokenizer import fold
from onoma.models.text.tokens import DOTTED, Tokens

_WELL_KNOWN = 6.5
"""The renown from which a place is likelier than the word that the lexicon has for its letters."""
_ENDING = 2
"""The most letters of a nominative that another case replaces."""


def spell_places(
    joined: str, parts: Parts, tokens: Tokens, owner: Array, doubtful: Array, language: Language
) -> str:
    """`joined`, with the usual name of the best-known place for each name in Greek capitals.

    That is a place with the name's letters. If none has them, it is a well-known one of which the
    printed word is a case: «ΤΟΥ ΚΑΪΡΟΥ» is Κάιρο, not Καιρός.

    owner: [token], its name. doubtful: bool [name], as in `Forms`.
    """
    if language.code != "el" or not len(chosen := _in_capitals(parts, tokens, owner)):
        return joined
    from onoma.models.knowledge import KINDS, Match, knowledge

    known, count = knowledge(), len(chosen)
    names, printed = joined.split("\n"), tokens.texts[0].split("\n")
    asked = [lines[at + 1] for lines in (names, printed) for at in chosen.tolist()]
    found = known.lookup(asked, language.code)
    found = found[known.among("kind", tuple(KINDS["LOCATION"]))[found.item]]
    name, own = found.name % count, (found.name < count) & (found.match == Match.EXACT)
    misread = (found.name >= count) & ~np.isin(name, name[own])
    renown, guessed = known["renown"][found.item], doubtful[chosen[name]]
    rows = np.flatnonzero((own & guessed) | ((own | misread) & (renown >= _WELL_KNOWN)))
    rows = rows[renown[rows].argsort(kind="stable")]
    labels = known.labels(found.item[rows], language.code)
    texts = [asked[at] for at in found.name[rows].tolist()]
    # An item is found by its other names too, and its usual one may be quite different.
    for row, label, usual, text in zip(
        rows.tolist(), labels, fold(labels, language), fold(texts, language), strict=True
    ):
        if usual == text or (misread[row] and _is_case_of(text, usual)):
            names[chosen[name[row]] + 1] = label[0].upper() + label[1:]
    return "\n".join(names)


def _is_case_of(text: str, word: str) -> bool:
    """A genitive plural is left out, since it may be a people's: «ΑΡΜΕΝΙΩΝ»."""
    return " " not in word and text.startswith(word[:-_ENDING]) and not text.endswith("ων")


def _in_capitals(parts: Parts, tokens: Tokens, owner: Array) -> Array:
    """The names in Greek capitals with no acronym."""
    shape = tokens.words.shape[tokens.word]
    capitals = shape & (GREEK | UPPER | LOWER | DOTTED) == GREEK | UPPER
    capitals &= parts.flags & (ACRONYM | CAPITALS) == 0
    return np.setdiff1d(owner[capitals], owner[parts.spelled & ~capitals])
