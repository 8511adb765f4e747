"""How far a document's other places back one meaning of a name."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from onoma.models.arrays import Array, offsets, spread
from onoma.models.knowledge.table import knowledge
from onoma.models.text.hashing import KeyIndex, mix_each

if TYPE_CHECKING:
    from onoma.models.knowledge.places import Meanings

# What multiplies a meaning's weight. They were chosen so that «Paris, Texas» is in Texas, while
# London stays in England in an article that names Canada.
SAME_COUNTRY = 10
SAME_PROVINCE = 40
NESTED = 2_000
_METROPOLIS, _SUBURB = 6.3, 0.2
"""The renown of two million people, and the degrees of latitude in some twenty kilometres."""
NATIONS = ("GB-ENG", "GB-SCT", "GB-WLS")
"""Provinces that are named as freely as countries are, and so say no more of a town."""


def _holders(item: Array) -> tuple[Array, Array]:
    """The provinces, islands and the like that hold each place: its index, and they."""
    lists = knowledge().column("parents")
    bounds, parents = lists.offsets.to_numpy(), lists.values.to_numpy()
    levels = [(np.arange(len(item)), item.astype(np.int64))]
    while len(levels[-1][1]):
        below, row = expand(bounds, levels[-1][1])
        levels.append((levels[-1][0][below], parents[row]))
    place, holder = map(np.concatenate, zip(*levels, strict=True))
    inland = _is_inland()[holder] & (holder != item[place])
    return place[inland], holder[inland]


def _suburbs(item: Array, cities: Array) -> tuple[Array, Array]:
    """The towns that lie close to one of `cities`: their indices, and it."""
    north, east = knowledge()["latitude"], knowledge()["longitude"]
    place = np.flatnonzero(knowledge().among("kind", ("town",))[item])
    near, city = np.nonzero(np.abs(north[item[place], None] - north[cities]) < _SUBURB)
    place, city = place[near], cities[city]
    close = np.abs(east[item[place]] - east[city]) * np.cos(np.radians(north[city])) < _SUBURB
    return place[close], city[close]


def _metropolises(name: Array, item: Array, alias: Array) -> tuple[Array, Array]:
    """The meanings that another name of theirs backs, and those that a suburb backs too.

    The table has Brooklyn only within New York State, but it speaks as much for the city. Not so
    where the name is a country's, or a province's own: Quilmes is in the province of Buenos Aires.
    """
    known = knowledge()
    city = known.among("kind", ("town",))[item] & (known["renown"][item] >= _METROPOLIS)
    country, province = (known.among("kind", (kind,))[item] for kind in ("country", "province"))
    city &= np.bincount(name, country)[name] == 0
    unrivalled = np.bincount(name, province & ~alias)[name] == 0
    return np.flatnonzero(city), np.flatnonzero(city & unrivalled)


def backing_of(
    document: Array, use: Array, meaning: Array, meant: "Meanings", guessed: Array, asked: Array
) -> Array:
    """What the guesses for its document's other names add to each of the asked options.

    document: [use]. use, meaning: [option]. guessed, asked: bool [option].
    """
    # A guess offers, and an option seeks, four kinds of key: a country, a place, a holder, a city.
    item = meant.item.astype(np.int64)
    place, holder = _holders(item)
    located, every = np.flatnonzero(country_numbers()[item]), np.arange(len(item))
    country = country_numbers()[item[located]].astype(np.int64) * 4
    cities, centres = _metropolises(meant.name, item, meant.alias)
    suburb, centre = _suburbs(item, np.unique(item[np.intersect1d(centres, meaning[asked])]))

    def keys(options: Array, *parts: tuple[Array, Array]) -> tuple[Array, Array, Array]:
        owner, key = map(np.concatenate, zip(*parts, strict=True))
        order = owner.argsort(kind="stable")
        option, row = expand(offsets(np.bincount(owner, minlength=len(item))), meaning[options])
        by = use[options][option]
        return option, order[row], mix_each(*np.array([document[by], key[order[row]]], np.uint64))

    offers = (
        (located, country),
        (every, item * 4 + 1),
        (place, holder * 4 + 2),
        (suburb, centre * 4 + 3),
    )
    needs = (
        (located, country),
        (place, holder * 4 + 2),
        (place, holder * 4 + 1),
        (every, item * 4 + 2),
        (cities, item[cities] * 4 + 1),
        (centres, item[centres] * 4 + 3),
    )
    gain = np.repeat([SAME_COUNTRY, SAME_PROVINCE, *[NESTED] * 4], [len(n) for n, _ in needs])
    guess, _, offered = keys(guessed, *offers)
    option, need, sought = keys(asked, *needs)
    # If another use offers a key, the first or the last that does is another.
    met, asker = np.zeros(len(sought), bool), use[asked][option]
    for step in (1, -1):
        offerer = np.append(use[guessed][guess][::step], -1)[KeyIndex(offered[::step]).find(sought)]
        met |= (offerer >= 0) & (offerer != asker)
    backing = np.ones(asked.sum(), np.int64)
    np.maximum.at(backing, option[met], gain[need[met]])
    return backing


def expand(bounds: Array, groups: Array) -> tuple[Array, Array]:
    """For each row of each chosen group, the index of the choice and the row."""
    return spread(bounds[groups], bounds[groups + 1] - bounds[groups])


def provinces(item: Array) -> Array:
    """The largest part of its country that holds each place, or is it; 0 for none."""
    found, inland = _provinces(), _is_inland().data
    for place in np.unique(item[found[item] < 0]).tolist():
        found[place] = next(filter(inland.__getitem__, reversed(knowledge().around(place))), 0)
    return found[item].astype(item.dtype)


@cache
def _provinces() -> Array:
    """[item]: what `provinces` has found so far, or -1."""
    return np.full(len(knowledge()), -1, np.int32)


def nested(one: int, other: int) -> bool:
    """Whether either place holds the other."""
    return one in knowledge().around(other) or other in knowledge().around(one)


@cache
def _is_inland() -> Array:
    """bool [item]: it lies in one country, and is less than a nation."""
    known = knowledge()
    inland: Array = (country_numbers() > 0) & ~known.among("kind", ("country",))
    british = np.flatnonzero(known.among("country", ("GB",)) & known.among("kind", ("province",)))
    inland[british] = [code not in NATIONS for code in known.column("code").take(british).tolist()]
    return inland


def country_numbers() -> Array:
    """[item]: a number for its country, or 0."""
    return knowledge().codes("country")
