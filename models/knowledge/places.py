"""Which place a name means, from the other places that its document names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array, offsets
from onoma.models.knowledge.accents import other_words
from onoma.models.knowledge.backing import (
    NESTED,
    SAME_COUNTRY,
    SAME_PROVINCE,
    backing_of,
    country_numbers,
    expand,
    nested,
)
from onoma.models.knowledge.memo import Memo
from onoma.models.knowledge.name_index import ITEM_BITS, Candidates, Match, Role, spellings
from onoma.models.knowledge.table import knowledge
from onoma.models.languages import Language
from onoma.models.names.keys import hash_names

# A meaning's weight starts as its population, and these and its backing multiply it.
RARE_NAME = 0.02
OTHER_LANGUAGE = 0.2
INEXACT = 0.2
BYGONE = 0.002
"""For an alias that is another place's own name, as Venice is a former country's."""
LEAST_WEIGHT = 40_000
"""A smaller town abroad, with nothing in the article to back it, is more likely a namesake."""
LEAST_LEAD = 3
"""How far the best meaning must outweigh every other that neither holds it nor lies in it."""
RIVAL = 5
"""A namesake abroad that is outweighed by less than this still casts some doubt."""
VILLAGE, SMALL_TOWN, TOWN, LARGE_TOWN, WELL_KNOWN = np.log10([2e3, 5e3, 15e3, 150e3, 600e3])
"""Steps of renown, set by reading the places of a Greek daily. The smaller a place, the likelier
that its name is a common word, a street or a hamlet that is not listed, and the more it needs."""
TELLING_LETTERS = 7
"""A shorter name often sounds like some large town by chance."""
NEVER = NESTED + 1
SETTLED = ("US", "CA", "AU")
"""Their towns took old names: in Greek, «Τροία» is seldom the one in New York."""
PEOPLES = ("οι", "οί", "ος", "ός", "είς")
"""«Τούρκοι» sounds like Turkey, and «Γερμανοί» like Germany."""
NOWHERE = -1


@dataclass(frozen=True)
class Meanings:
    """The places that some names may mean: parallel arrays, by name and then heaviest first."""

    name: Array
    item: Array
    match: Array
    weight: Array
    favour: Array
    """What multiplies the weight of a place in the language's own countries."""
    least_backing: Array
    """What the document must add before the meaning counts at all."""
    alias: Array
    """bool: the name is not the place's usual one."""
    ordinary: Array
    """bool: the name is a common word too."""
    rivalled: Array
    """bool: a place of like weight in another country has the name."""
    club: Array
    """bool: a club of its country has the name."""
    other_word: Array
    """bool: the name only looks like the place's; see `other_words`."""


def meanings(names: Sequence[str], language: str) -> Meanings:
    """What each name may mean, whatever its document."""

    def find(new: Array) -> list[Array]:
        return _meanings(list(map(names.__getitem__, new.tolist())), language)

    return Meanings(*_memo(language).rows(hash_names(names), find))


@cache
def _memo(language: str) -> Memo:
    return Memo(np.int32, np.uint8, float, int, int, *[bool] * 5)


def _meanings(names: Sequence[str], language: str) -> list[Array]:
    known, home = knowledge(), Language(language).data("search").get("home", {})
    # Only Greek letters hide a foreign town's own spelling.
    greek = np.fromiter(map("Ά".__le__, names), bool, len(names)) & (language == "el")
    found = known.lookup(names, language, np.where(greek, Match.SOUND, Match.INFLECTED))
    spelt = any_of_name(found, found.match < Match.SOUND)
    # A name that something bears to the letter is not another's by sound, though that casts doubt.
    echo = (found.match == Match.SOUND) & spelt
    kept = known.among("type", ("LOCATION",))[found.item]
    lettered = np.flatnonzero(kept & found.acronym)
    kept[lettered] = [names[name][1:].isupper() for name in found.name[lettered].tolist()]
    place = found.name << ITEM_BITS | country_numbers()[found.item]
    club = _count(place[_is(found, "club")], place[kept]) > 0
    found, echo = found[kept], echo[kept]
    printed = list(map(names.__getitem__, found.name.tolist()))
    at_home = known.among("country", tuple(home.get("countries", ())))[found.item]
    favour = np.where(at_home, home.get("weight", 1), 1)
    other = other_words(found, printed, language)
    weight = _weights(found) * np.where(other, BYGONE**2, np.where(echo, INEXACT, 1))
    backing = _least_backing(found, at_home, printed)
    # A village at home that alone has a name which is no common word, and is notable, is meant.
    alone = np.bincount(found.name[~echo], minlength=len(names))[found.name] == 1
    unique = alone & at_home & (found.match < Match.SOUND) & (found.role == Role.LABEL)
    unique &= ~found.ordinary & (known["wikidata"][found.item] > 0)
    backing[unique], weight[unique] = 1, np.maximum(weight, LEAST_WEIGHT / favour)[unique]
    # A town at home that a city abroad dwarfs, as Nice does «Νίκαια», needs its own province.
    alias = found.role != Role.LABEL
    town = _is(found, "town") & (found.match == Match.EXACT) & ~alias
    odds = greatest_of_name(found, weight * (town & ~at_home)) / weight
    dwarfed = town & at_home & (odds >= RIVAL) & (odds * weight >= 10**WELL_KNOWN)
    favour = np.where(dwarfed, np.minimum(favour, odds // 2), favour).astype(int)
    backing[dwarfed] = np.maximum(backing[dwarfed], SAME_PROVINCE)
    order = np.lexsort((-weight * favour, found.name))
    order, backing = order[backing[order] != NEVER], np.where(echo | other, NEVER, backing)
    marks = alias, found.ordinary & ~found.model_written, _rivalled(found, weight * ~echo), club
    parts = found.name, found.item, found.match, weight, favour, backing, *marks, other
    return [part[order] for part in parts]


def greatest_of_name(found: Candidates, weight: Array) -> Array:
    """For each candidate, the greatest weight among its name's."""
    heaviest = np.zeros(found.name.max(initial=0) + 1)
    np.maximum.at(heaviest, found.name, weight)
    return np.asarray(heaviest[found.name])


def _rivalled(found: Candidates, weight: Array) -> Array:
    close = weight * RIVAL > greatest_of_name(found, weight)
    place = found.name << ITEM_BITS | country_numbers()[found.item]
    return np.asarray(np.bincount(found.name, close)[found.name] > _count(place[close], place))


def _current(found: Candidates, former: Array) -> Array:
    """bool: its name is a place's own today. former: bool, it is a former country."""
    return any_of_name(found, (found.role == Role.LABEL) & ~former)


def _weights(found: Candidates) -> Array:
    label, exact = found.role == Role.LABEL, found.match == Match.EXACT
    weight: Array = 10.0 ** knowledge()["renown"][found.item].astype(float)
    # A town that gave its name to its province is known beyond its size.
    place = found.name << ITEM_BITS | country_numbers()[found.item]
    seat = _is(found, "town") & label & (_count(place[_is(found, "province") & exact], place) > 0)
    weight[seat] = np.maximum(weight[seat], LEAST_WEIGHT)
    former = _is(found, "former country")
    weight[former & ~label & _current(found, former)] *= BYGONE
    weight[found.role == Role.RARE] *= RARE_NAME
    weight[~found.in_language] *= OTHER_LANGUAGE
    # «América» is the continent, whatever English calls so.
    continent = any_of_name(found, _is(found, "region") & label & exact & found.in_language)
    weight[continent & ~label & ~found.in_language] *= BYGONE
    weight[~exact] *= INEXACT
    return weight


def _least_backing(found: Candidates, at_home: Array, printed: list[str]) -> Array:
    renown = knowledge()["renown"][found.item]
    sounded, town = found.match == Match.SOUND, _is(found, "town")
    long = np.fromiter(map(len, printed), int) >= TELLING_LETTERS
    ordinary = found.ordinary & ~found.model_written
    nickname = ordinary & (found.role != Role.LABEL)
    # A Greek town's other names are mostly those that it gave up, and others still use.
    old_name = town & at_home & (found.role != Role.LABEL) & ~found.model_written
    # Provinces' names in Greek, and those of several words, are often no more than descriptions.
    province = _is(found, "province") & ~at_home
    province &= ordinary | _tested(
        province, printed, lambda name: not name.isascii() or " " in name
    )
    people = _tested(sounded & ~town, printed, lambda name: name.endswith(PEOPLES))
    settled = town & knowledge().among("country", SETTLED)[found.item]
    settled = _tested(settled & (renown < LARGE_TOWN), printed, lambda name: name[:1] >= "Ά")
    # Byzantium is the empire, even beside its capital's present name.
    former = _is(found, "former country")
    empire = any_of_name(found, former & (found.match == Match.EXACT)) & ~_current(found, former)
    rules = [
        (people | (town & empire), NEVER),
        (town & ordinary & (renown < np.where(nickname, LARGE_TOWN, SMALL_TOWN)), NEVER),
        (sounded & ~at_home & ~long & ((renown < WELL_KNOWN) | ~town), NESTED),
        (old_name & (renown < TOWN), NESTED),
        (town & (renown < np.where(at_home & ~ordinary, VILLAGE, TOWN)), SAME_PROVINCE),
        (settled, SAME_PROVINCE),
        (sounded & (renown < np.where(at_home, TOWN, LARGE_TOWN)), SAME_PROVINCE),
        (sounded & ~at_home & ((renown < WELL_KNOWN) | ~long), SAME_COUNTRY),
        (nickname & (found.role == Role.RARE), SAME_COUNTRY),
        (province & (renown < LARGE_TOWN + ordinary), SAME_COUNTRY),
    ]
    backing = np.ones(len(found), np.int64)
    for rule, least in reversed(rules):  # The first that applies decides.
        backing[rule] = least
    return backing


def _tested(chosen: Array, printed: list[str], test: Callable[[str], bool]) -> Array:
    """Those of the chosen candidates whose name passes the test."""
    passed = chosen.copy()
    passed[chosen] = [test(printed[at]) for at in np.flatnonzero(chosen).tolist()]
    return passed


def _is(found: Candidates, kind: str) -> Array:
    chosen: Array = knowledge().among("kind", (kind,))[found.item]
    return chosen


def any_of_name(found: Candidates, chosen: Array) -> Array:
    """For each candidate, whether any of its name's is among the chosen."""
    return np.bincount(found.name, chosen)[found.name] > 0


def resolve_places(document: Sequence[int] | Array, names: Sequence[str], language: str) -> Array:
    """int32: the place that each name means in its document, or `NOWHERE` if that is in doubt.

    >>> found = resolve_places([0, 1, 1], ["Paris", "Paris", "Texas"], "en")
    >>> knowledge()["country"][found].tolist()
    ['FR', 'US', 'US']
    """
    encoded = pa.array(names, pa.string()).dictionary_encode()
    distinct = encoded.dictionary.to_pylist()
    return choose_places(document, encoded.indices.to_numpy(), meanings(distinct, language))


def choose_places(document: Sequence[int] | Array, name: Array, meant: Meanings) -> Array:
    """`resolve_places` for names that are numbered as in `meant`."""
    if not len(meant.item):
        return np.full(len(name), NOWHERE, np.int32)
    # A use is a name in a document, and an option is one meaning of a use.
    count = int(name.max()) + 1
    uses, use_of_row = np.unique(np.asarray(document, np.int64) * count + name, return_inverse=True)
    senses = np.bincount(meant.name, minlength=count)
    use, meaning = expand(offsets(senses), uses % count)
    weight = meant.weight * meant.favour
    # Each name's likeliest meaning is the context of the others, if it could stand alone.
    guess = _firsts(meant.name) & (weight >= LEAST_WEIGHT) & (meant.least_backing == 1)
    guessed = guess[meaning]
    found = np.full(len(uses), NOWHERE, np.int32)
    found[use[guessed]] = meant.item[meaning[guessed]]
    # Most names need no more: no backing could lift another meaning near their first.
    lead = weight[offsets(senses)[meant.name]] / (meant.weight * NESTED * LEAST_LEAD)
    contested = np.bincount(meant.name, ~guess & (_firsts(meant.name) | (lead < 1)), count) > 0
    asked = contested[meant.name][meaning]
    if not asked.any():
        return found[use_of_row]
    backing = backing_of(uses // count, use, meaning, meant, guessed, asked)

    use, meaning = use[asked], meaning[asked]
    item, backed = meant.item[meaning], backing >= meant.least_backing[meaning]
    weight = weight[meaning] * np.minimum(backing, NESTED / meant.favour[meaning])
    first = _firsts(use)
    group, starts = first.cumsum() - 1, first.nonzero()[0]
    rank = np.where(backed, weight, -1 / weight)
    tops = np.flatnonzero(rank == np.maximum.reduceat(rank, starts)[group])
    best = tops[_firsts(use[tops])]
    close = np.flatnonzero(
        (weight * LEAST_LEAD > weight[best][group]) & (item != item[best][group])
    )
    within = map(nested, item[close].tolist(), item[best[group[close]]].tolist())
    found[use[best]] = np.where((backed & (weight >= LEAST_WEIGHT))[best], item[best], NOWHERE)
    found[use[close[~np.fromiter(within, bool, len(close))]]] = NOWHERE
    return found[use_of_row]


def parts_of_names(names: Sequence[str], language: str) -> Iterator[tuple[int, str]]:
    """Ever less of each name that no item bears: its index, and a place that holds the whole.

    >>> list(parts_of_names(["Atlantis", "southern Guangdong Province"], "en"))
    [(1, 'southern Guangdong'), (1, 'Guangdong')]
    """
    split, qualifiers = [name.split() for name in names], _qualifiers(language)
    every_key = iter(spellings(list(chain.from_iterable(split)), Language(language)))
    for index, (name, words) in enumerate(zip(names, split, strict=True)):
        keys = [next(every_key) for _ in words]
        for end in (-1, 0):
            while len(words) > 1 and keys[end] in qualifiers:
                del words[end], keys[end]
                yield index, " ".join(words)
        if "," in name:
            yield index, name.rpartition(",")[2].strip()


def _count(found: Array, asked: Array) -> Array:
    found = np.sort(found)
    return np.asarray(np.searchsorted(found, asked, "right") - np.searchsorted(found, asked))


def _firsts(ordered: Array) -> Array:
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


@cache
def _qualifiers(language: str) -> frozenset[str]:
    pack = Language(language)
    return frozenset(spellings(pack.data("search").get("qualifiers", "").split(), pack))
