"""The items of the knowledge table that a name may mean, whatever its document."""

import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.knowledge import Candidates, Match, Role, knowledge
from onoma.models.knowledge.places import NEVER, meanings
from onoma.models.languages import Language
from onoma.models.linking.groups import spread, total
from onoma.models.linking.parsing import Parsed
from onoma.models.linking.words import GREEK

# A meaning's weight is the log10 of how many people know it, plus these. They were set on AIDA's
# dev split and by reading the links of a Greek daily.
_BY_ROLE = np.array([0, -0.3, -1.5])
_BY_MATCH = np.array([0, -0.3, -0.7])
_OTHER_LANGUAGE, _AT_HOME, _USUAL_NAME = -0.7, 1.0, 2.0
FAMOUS = 6.0
"""The renown from which a surname alone may mean a person, and an office's years do not matter."""
_NOTED, _KNOWN, _WIDELY_KNOWN = 4.0, 5.0, 5.5
"""The renown needed by a person; by a body, for a one-word alias; for an acronym or common word."""
_REMEMBERED = 50_000
"""Names in each of a process's memos, which start again when they are full."""


class Options(NamedTuple):
    """The items that names may mean, by name."""

    name: Array
    item: Array
    weight: Array
    """For a place: 1 if it needs no backing in its document, 0 if it does, -1 if none will do."""

    def select(self, rows: Array) -> "Options":
        return Options(*(column[rows] for column in self))


class _Memo:
    """The options of the names that a process has met. Most names come again in the next batch."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._forget()

    def _forget(self) -> None:
        self._slot: dict[str, int] = {}
        self._bounds, self._item, self._weight = (
            np.zeros(1, int),
            np.zeros(0, np.int32),
            np.zeros(0),
        )

    def options(self, texts: list[str], chosen: Array, find: Callable[[Array], Options]) -> Options:
        """Those of the `chosen` texts, which are distinct. `find` numbers names from 0."""
        names = [texts[at] for at in chosen.tolist()]
        with self._lock:
            if len(self._slot) > _REMEMBERED:
                self._forget()
            slot = np.array([self._slot.get(name, -1) for name in names], np.int64)
            if len(new := np.flatnonzero(slot < 0)):
                found = find(chosen[new])
                slot[new] = len(self._bounds) - 1 + np.arange(len(new))
                ends = self._bounds[-1] + offsets(total(found.name, len(new)))[1:]
                self._bounds = np.append(self._bounds, ends)
                self._item = np.append(self._item, found.item)
                self._weight = np.append(self._weight, found.weight)
                self._slot.update(
                    zip([names[at] for at in new.tolist()], slot[new].tolist(), strict=True)
                )
            first = self._bounds[slot]
            name, row = spread(first, self._bounds[slot + 1] - first)
            return Options(chosen[name], self._item[row], self._weight[row])


@cache
def _memo(language: Language, kind: str) -> _Memo:
    return _Memo()


@cache
def among(column: str, values: tuple[str, ...]) -> Array:
    """bool [item]: whether its value in a column of the knowledge table is one of these."""
    coded = knowledge().column(column)
    wanted = np.isin(coded.dictionary.to_pylist(), values)
    found: Array = np.append(wanted, False)[coded.indices.fill_null(-1).to_numpy()]
    return found


def home_countries(language: Language) -> tuple[str, ...]:
    """The ISO codes of the countries that the language's press is mostly about."""
    return tuple(language.data("search").get("home", {}).get("countries", ()))


def places(parsed: Parsed, chosen: Array, language: Language) -> Options:
    """The places that the chosen names may mean, the likeliest first."""

    def find(new: Array) -> Options:
        meant = meanings([parsed.text[at] for at in new.tolist()], language.code)
        backing = meant.least_backing
        return Options(meant.name, meant.item, 1.0 * (backing == 1) - (backing == NEVER))

    return _memo(language, "place").options(parsed.text, chosen, find)


def people_and_bodies(parsed: Parsed, chosen: Array, language: Language) -> Options:
    """The people that the chosen persons' names may mean, and the bodies of the others."""
    person = parsed.person[chosen]
    # Initials say too little.
    people = chosen[person & ~(parsed.shortened[parsed.first[chosen]] & (parsed.size[chosen] > 1))]
    parts = [
        _memo(language, kind).options(parsed.text, names, lambda new: _find(parsed, new, language))
        for kind, names in (("person", people), ("body", chosen[~person]))
    ]
    options = Options(*map(np.concatenate, zip(*parts, strict=True)))
    return options.select(np.argsort(options.name, kind="stable"))


def _candidates(parsed: Parsed, chosen: Array, language: Language) -> tuple[Array, Candidates]:
    """Those of the right type, and the place of each one's name in `chosen`.

    Greek letters hide a foreign name's own spelling, so a name with no other is tried by sound.
    """

    def look_up(at: Array, loosest: Match) -> tuple[Array, Candidates]:
        texts = [parsed.text[name] for name in chosen[at].tolist()]
        found = knowledge().lookup(texts, language.code, loosest)
        people, bodies = (among("type", (type,))[found.item] for type in ("PERSON", "ORGANIZATION"))
        found = found[np.where(parsed.person[chosen[at[found.name]]], people, bodies)]
        return at[found.name], found

    size, last = parsed.size[chosen], parsed.last[chosen]
    sounded = (parsed.words.flags[last] & GREEK != 0) & (size <= 3)
    sounded &= (size > 1) | (~parsed.person[chosen] & (parsed.words.size[last] > 4))
    spelled = Match.INFLECTED if language.code == "el" else Match.EXACT
    parts = [
        look_up(np.flatnonzero(~sounded), spelled),
        look_up(np.flatnonzero(sounded), Match.SOUND),
    ]
    name = np.concatenate([name for name, _ in parts])
    columns = zip(*(vars(found).values() for _, found in parts), strict=True)
    order = np.argsort(name, kind="stable")
    return name[order], Candidates(*map(np.concatenate, columns))[order]


def _find(parsed: Parsed, chosen: Array, language: Language) -> Options:
    place, found = _candidates(parsed, chosen, language)
    name, item = chosen[place], found.item
    person, single = parsed.person[name], parsed.size[name] == 1
    renown, sounded = knowledge()["renown"][item], found.match >= Match.SOUND
    fits = ~(found.acronym & found.ordinary & single & ~parsed.in_capitals[name])
    fits &= ~(sounded & single & found.ordinary)
    # Clubs of many countries and sports share nicknames such as "Royals".
    plural = parsed.words.letters[parsed.words.end[parsed.last[name]] - 1] == ord("s")
    nickname = (found.role == Role.RARE) | (found.ordinary & plural & (found.role != Role.LABEL))
    fits &= ~(single & nickname & among("kind", ("club",))[item] & ~found.model_written)
    fits &= ~(person & single & (found.ordinary | ((found.role != Role.LABEL) & (renown < FAMOUS))))
    # One word names many a firm, band and small club; a few letters, even more.
    lettered = parsed.acronym[name] & (parsed.words.size[parsed.last[name]] <= 4)
    usual = (found.role == Role.LABEL) & (found.match == Match.EXACT)
    home = among("country", home_countries(language))
    needed = np.where(
        person, _NOTED, single * np.where(lettered | found.ordinary, _WIDELY_KNOWN, _KNOWN * ~usual)
    )
    fits &= (renown >= needed) | found.model_written | (home[item] & ~person & ~lettered)
    fits &= ~(single & among("kind", ("band",))[item] & (renown < FAMOUS))
    # Many kings share a name and number. In Greek, the table has too few people to tell an
    # obscure one from a namesake, or from a name that only sounds the same.
    fits &= ~(person & single & (parsed.generation[name] != 0))
    if language.code == "el":
        plain = (parsed.listed.given[parsed.first[name]] != 0) | sounded
        fits &= ~(person & plain & (renown < _KNOWN))
        # Many countries have a party of one name, and the table does not say whose this is.
        stateless = among("kind", ("party",))[item] & (knowledge()["country"][item] == "")
        fits &= ~(stateless & ~single & (renown < FAMOUS) & ~found.model_written)
    undated = among("kind", ("politician",))[item] & (knowledge()["first_year"][item] == 0)
    fits &= ~(undated & (renown < FAMOUS))
    fits &= ~(sounded & (total(place, len(chosen), fits & ~sounded) > 0)[place])

    weight = renown + _BY_ROLE[found.role] + _BY_MATCH[found.match] + _AT_HOME * home[item]
    weight += _OTHER_LANGUAGE * ~found.in_language
    # «Κωνσταντίνος Καραμανλής» is the uncle's usual name, and only another name of the nephew.
    weight += _USUAL_NAME * (person & usual & (renown >= FAMOUS))
    # A full name tells more than a word or a few letters do.
    weight += np.where(single, -0.5 * lettered, 1.0)
    return Options(place, item, weight).select(fits)
