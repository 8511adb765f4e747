"""Corrects the lexicon's nominatives of places and bodies by what is known of the names.

Like `polishing`, it comes after a name's id, so that a change to the knowledge table moves no id.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.grammar import ANY, FEMININE, LISTED, slots
from onoma.models.names.inflection import mens_names
from onoma.models.names.lexicon import look_up
from onoma.models.names.spelling import Parts, write
from onoma.models.text.tokens import Tokens

_UNACCENTED = str.maketrans("άέήίόύώΆΈΉΊΌΎΏ", "αεηιουωΑΕΗΙΟΥΩ")
_GENITIVES = ("ου", "ού", "ων", "ών")
_NO_WITNESSES = ("person", "politician", "province")
"""The table has many names in the genitive, so with those endings or kinds they prove nothing."""
_MINOR = 3.5
"""The renown assumed of an unknown club in a fixture list: above a village's, below a town's."""


def settle(
    joined: str,
    parts: Parts,
    tokens: Tokens,
    edit: Array,
    cues: Array,
    kind: str,
    language: Language,
) -> str:
    """`joined`, which is what `edit` made of `parts`, with other nominatives where they are due."""
    if not _rivals(kind, language):
        return joined
    lines, listed, cues = write(parts, 0 * edit, language), cues & LISTED > 0, cues & ANY
    names, printed = joined.split("\n")[1:-1], lines.split("\n")[1:-1]
    edited = np.flatnonzero(edit)
    changed, head = np.unique(parts.first.searchsorted(edited, "right") - 1, return_index=True)
    bare = [
        at for at in changed[cues[changed] == 0].tolist() if not printed[at].endswith(_GENITIVES)
    ]
    moved = _moved(parts, tokens, language) if kind == "place" else np.zeros(len(names), bool)
    unsettled = np.ones(len(names), bool)
    unsettled[changed] = moved[changed]
    rivals, ends = [(at, printed[at]) for at in bare], np.cumsum([len(n) + 1 for n in printed])
    for mask, pattern, modern in _rivals(kind, language):
        found = ends.searchsorted([match.end() for match in pattern.finditer(lines)])
        fitting = unsettled[found] & ((cues[found] == 0) | (cues[found] & mask > 0))
        rivals += [(at, pattern.sub(modern, names[at])) for at in found[fitting].tolist()]
    if rivals:
        assumed = np.where(listed[bare] & (kind == "other"), _MINOR, -1)
        _choose(names, rivals, assumed, moved, kind, language)
    if kind == "other":
        # A club or a firm named after a man: «Διαγόρας - Ίκαρος», «της Χαραλαμπίδης».
        surnames, chosen = tuple(language.data("names")["surnames"]), cues[changed] & ~FEMININE == 0
        his = mens_names(parts, tokens, edited[head[chosen]], language).tolist()
        for at, named in zip(changed[chosen].tolist(), his, strict=True):
            name = printed[at]
            if named or (name.endswith(surnames) and " " not in name.rpartition(". ")[2]):
                names[at] = name
    return "\n".join(["", *names, ""])


def _moved(parts: Parts, tokens: Tokens, language: Language) -> Array:
    """bool [name]: a word of it is accented later than usual, as in «της Κερκύρας»."""
    words = tokens.words
    usual = look_up(words._replace(accent=0 * words.accent), False, language).accent
    late = np.flatnonzero(((usual > 0) & (usual < words.accent))[tokens.word])
    return np.bincount(parts.first.searchsorted(late, "right"), minlength=len(parts.first))[1:] > 0


def _choose(
    names: list[str],
    rivals: Sequence[tuple[int, str]],
    assumed: Array,
    moved: Array,
    kind: str,
    language: Language,
) -> None:
    """Put in `names` each rival that the knowledge table has, unless it has the name too.

    The first rivals are names as printed with no article, each with the renown `assumed` of it. A
    body's wins if it is the better known. The others must be the usual name of a place, or a
    club's. A name whose accent has `moved` takes that of the table.
    """
    from onoma.models.knowledge import KINDS, Match, Role, knowledge

    known, count, bare = knowledge(), len(rivals), len(assumed)
    asked = [rival for _, rival in rivals] + [names[at] for at, _ in rivals]
    found = known.lookup(asked, language.code, Match.EXACT)
    name, item = found.name, found.item
    own, printed = name >= count, name % count < bare

    def among(*kinds: str) -> Array:
        listed = known.column("kind").dictionary.to_pylist()
        return np.asarray(np.array([k in kinds for k in listed])[known.codes("kind")[item]])

    if kind == "place":
        fits = among(*KINDS["LOCATION"]) & (found.role == Role.LABEL)
    else:
        fits = among("club") | own
    fits = np.where(printed, ~among(*_NO_WITNESSES) | own, fits)
    renown = np.where(own & ~(printed & (kind == "other")), np.inf, known["renown"][item])
    order = np.flatnonzero(fits)[renown[fits].argsort(kind="stable")]
    most, best = np.full(2 * count, -1.0), np.zeros(2 * count, np.int64)
    most[name[order]], best[name[order]] = renown[order], item[order]
    most[:bare] = np.maximum(most[:bare], assumed)
    for number in np.flatnonzero(most[:count] > most[count:]).tolist():
        names[rivals[number][0]] = rivals[number][1]
    places = [n for n in range(bare, count) if moved[rivals[n][0]] and most[n] >= 0]
    for number, label in zip(places, known.labels(best[places], language.code), strict=True):
        at = rivals[number][0]
        if label.translate(_UNACCENTED) == names[at].translate(_UNACCENTED):
            names[at] = label


@cache
def _rivals(kind: str, language: Language) -> list[tuple[int, re.Pattern[str], str]]:
    """The slots in which each ending may stand for another."""
    return [
        (slots(description), re.compile(f"{ending}$", re.MULTILINE), modern)
        for description, endings in language.data("names").get("rivals", {}).get(kind, {}).items()
        for ending, modern in endings.items()
    ]
