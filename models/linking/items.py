"""Which item of the knowledge table a name means: anywhere, or in one document."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import Match, Role, knowledge
from onoma.models.knowledge.places import NEVER, meanings, resolve_places
from onoma.models.languages import Language
from onoma.models.linking.groups import best, combine, spread, total
from onoma.models.linking.parsing import OTHER, PERSON, PLACE, Parsed, kinds, parse
from onoma.models.linking.vocabulary import FEMININE, MASCULINE, NEUTER
from onoma.models.names.cues import FIELDS
from onoma.models.names.keys import hash_names, keys_of
from onoma.models.text.hashing import KeyIndex

# A meaning's weight is the log10 of how many people know it, plus these. They were set on AIDA's
# dev split and by reading the links of a Greek daily.
_BY_ROLE = np.array([0, -0.3, -1.5])
_BY_MATCH = np.array([0, -0.3, -0.7, -1.5])
_OTHER_LANGUAGE, _AT_HOME = -0.7, 1.0
LEAST, LEAD = 3.9, 0.7
"""The weight that a meaning needs, and its lead over the next, before it is believed."""
_SETTLED = 2.0
"""A lead that nothing in a document can overturn."""
_COUNTRY_NAMED, _ON_SPORT, _OTHER_GENDER = 1.0, 1.0, -3.0
_FAMOUS = 6.0
"""The renown from which a surname alone may mean a person, and an office's years do not matter."""
_YOUNGEST, _BEFORE_OFFICE = 15, 5
_SPORTS = ("club", "national team", "sports body")
_PRIVATE = FIELDS.index("private") + 1
_PIECES = re.compile(r"(?:\w{2,4}\.)+\w{1,4}\.?")


class Known(NamedTuple):
    """What the knowledge table says of some names. Arrays are [name, type]."""

    item: Array
    """The item that it means in any document, or -1."""
    listed: Array
    """bool: some item has the name."""


class Uses(NamedTuple):
    """Names in documents. Arrays have an entry a use."""

    name: Array
    """Its place in `Parsed`."""
    kind: Array
    """PERSON, PLACE, OTHER for a body, or -1 for a name that is not to be looked up."""
    document: Array
    year: Array
    """0 if unknown."""
    gender: Array
    role: Array


class _Options(NamedTuple):
    """The people or bodies that names may mean, by name."""

    name: Array
    item: Array
    weight: Array


def item_kinds(types: list[str]) -> Array:
    """The kind of item that a name of each type may mean; -1 for none."""
    return np.where(np.array(types, object) == "MISC", -1, kinds(types))


def recognize(parsed: Parsed, used: Array, types: list[str], language: Language) -> Known:
    """Look up names with no document around them. used: bool [name, type]."""
    count, kind = len(parsed.text), item_kinds(types)
    known = Known(np.full(used.shape, -1, np.int32), np.zeros(used.shape, bool))
    options = _options(
        parsed, np.flatnonzero(used[:, np.isin(kind, (PERSON, OTHER))].any(1)), language
    )
    # A surname is for the archive to settle first.
    surname = parsed.person[options.name] & (parsed.size[options.name] == 1)
    options = _Options(*(column[~surname] for column in options))
    columns = np.flatnonzero(np.isin(kind, (PERSON, OTHER)))
    known.item[:, columns] = _leader(options.name, count, options.item, options.weight, _SETTLED)[
        :, None
    ]
    known.listed[options.name[options.weight >= LEAST, None], columns] = True

    columns = np.flatnonzero(kind == PLACE)
    places = np.flatnonzero(used[:, columns].any(1))
    if len(places):
        meant = meanings([parsed.text[at] for at in places.tolist()], language.code)
        first = np.flatnonzero((np.diff(meant.name, prepend=-1) != 0) & (meant.least_backing == 1))
        known.item[places[meant.name[first], None], columns] = meant.item[first, None]
        known.listed[places[meant.name[first], None], columns] = True
    return known


def resolve(parsed: Parsed, uses: Uses, language: Language) -> tuple[Array, Array]:
    """The item of each use, or -1; and the item whose id it takes.

    Those differ for a village that its document does not vouch for: it gets no facts there, but
    stays one entity with the village of other documents.
    """
    item, namesake = np.full((2, len(uses.name)), -1, np.int32)
    places = np.flatnonzero(uses.kind == PLACE)
    if len(places):
        names = np.array(parsed.text, object)
        item[places] = resolve_places(
            uses.document[places], names[uses.name[places]], language.code
        )
        unsure = places[item[places] < 0]
        distinct, of_use = np.unique(uses.name[unsure], return_inverse=True)
        meant = meanings(names[distinct].tolist(), language.code)
        only = (total(meant.name, len(distinct))[meant.name] == 1) & (meant.least_backing < NEVER)
        found = np.full(len(distinct), -1)
        found[meant.name[only]] = meant.item[only]
        namesake[unsure] = found[of_use]
    others = np.flatnonzero(np.isin(uses.kind, (PERSON, OTHER)))
    options = _options(parsed, np.flatnonzero(total(uses.name[others], len(parsed.text))), language)
    first = np.searchsorted(options.name, np.arange(len(parsed.text) + 1))
    use, option = spread(first[uses.name[others]], np.diff(first)[uses.name[others]])
    use, candidate = others[use], options.item[option]
    weight = options.weight[option] + _fit(parsed, uses, use, candidate, item, language)
    weight += _on_sport(uses, use, candidate, weight)
    item[others] = _leader(use, len(item), candidate, weight, LEAD)[others]
    return item, np.where(item < 0, namesake, item)


def item_keys(items: Array) -> Array:
    """uint64: a hash of what names each item from one release to the next."""
    known = knowledge()
    wikidata, geonames = known["wikidata"][items], known["geonames_id"][items]
    keys = combine(wikidata, np.where(wikidata, 0, geonames))
    bare = items[(wikidata == 0) & (geonames == 0)]
    if len(bare):
        parts = known["code"][bare], known["country"][bare], known["kind"][bare], labels(bare, "en")
        named = [code or " ".join(rest) for code, *rest in zip(*parts, strict=True)]
        keys[(wikidata == 0) & (geonames == 0)] = hash_names(named)
    return keys


def labels(items: Array, code: str) -> list[str]:
    """The items' usual names, in the language if they have one."""
    found = _labels(code)
    missing = [item for item in dict.fromkeys(items.tolist()) if item not in found]
    if missing:
        found.update(zip(missing, knowledge().labels(missing, code), strict=True))
    return [found[item] for item in items.tolist()]


def label_forms(items: Array, language: Language) -> tuple[Array, Array]:
    """The `initials` and `stems` of the items' usual names; 0 for what is no item."""
    real = items < len(knowledge())
    parsed = parse(labels(items[real], language.code), np.zeros(real.sum(), bool), language)
    initials, stems = np.zeros((2, len(items)), np.uint64)
    initials[real], stems[real] = np.where(parsed.acronym, 0, parsed.initials), parsed.stems
    return initials, stems


@cache
def _labels(code: str) -> dict[int, str]:
    return {}


@cache
def _among(column: str, values: tuple[str, ...]) -> Array:
    """bool [item]."""
    coded = knowledge().column(column)
    wanted = np.isin(coded.dictionary.to_pylist(), values)
    among: Array = np.append(wanted, False)[coded.indices.fill_null(-1).to_numpy()]
    return among


@cache
def _countries() -> Array:
    """[item]: a number for its country, or 0."""
    numbers: Array = knowledge().column("country").indices.fill_null(-1).to_numpy() + 1
    return numbers


def _options(parsed: Parsed, chosen: Array, language: Language) -> _Options:
    known = knowledge()
    # Only Greek letters hide a name's own spelling.
    loosest = Match.CONSONANTS if language.code == "el" else Match.EXACT
    found = known.lookup([parsed.text[at] for at in chosen.tolist()], language.code, loosest)
    name, item = chosen[found.name], found.item
    person, single = parsed.person[name], parsed.size[name] == 1
    fits = np.where(
        person, _among("type", ("PERSON",))[item], _among("type", ("ORGANIZATION",))[item]
    )
    renown, sounded = known["renown"][item], found.match >= Match.SOUND
    lettered = parsed.acronym[name] & (parsed.words.size[parsed.last[name]] <= 4)
    fits &= ~(found.acronym & ~parsed.in_capitals[name] & single & found.ordinary)
    fits &= ~(sounded & (lettered | (single & (person | found.ordinary))))
    fits &= ~(person & parsed.shortened[parsed.first[name]] & ~single)
    fits &= ~(
        person & single & (found.ordinary | ((found.role != Role.LABEL) & (renown < _FAMOUS)))
    )
    # A Greek's name that sounds like another's is another's.
    fits &= ~(
        person & (found.match == Match.CONSONANTS) & (parsed.listed.given[parsed.first[name]] != 0)
    )
    exact = np.zeros(len(parsed.text), bool)
    exact[name[fits & ~sounded]] = True
    fits &= ~(sounded & exact[name])

    home = _among("country", tuple(language.data("search").get("home", {}).get("countries", ())))
    weight = renown + _BY_ROLE[found.role] + _BY_MATCH[found.match] + _AT_HOME * home[item]
    # «Κωνσταντίνος Καραμανλής» is the uncle's usual name, and only another name of the nephew.
    usual = (
        person
        & fits
        & (found.role == Role.LABEL)
        & (found.match == Match.EXACT)
        & (renown >= _FAMOUS)
    )
    weight += _SETTLED * usual
    weight += _OTHER_LANGUAGE * ~found.in_language
    # A full name tells more than a word or a few letters do.
    weight += np.where(single, -0.5 * lettered, 1.0)
    return _Options(name[fits], item[fits], weight[fits])


def _leader(group: Array, count: int, item: Array, weight: Array, lead: float) -> Array:
    """For each group, the item that is heavy enough and leads by `lead`, or -1."""
    top = best(group, count, -weight)
    rivals = total(group, count, weight > weight[top[group]] - lead)
    clear = np.append(weight, 0)[top] >= LEAST
    return np.where(clear & (rivals == 1), np.append(item, -1)[top], -1)


def _fit(
    parsed: Parsed, uses: Uses, use: Array, item: Array, places: Array, language: Language
) -> Array:
    """What each use's document adds to the weight of an item. places: [use], those resolved."""
    known, year, country = knowledge(), uses.year[use], _countries()
    located = np.flatnonzero(places >= 0)
    named = KeyIndex(combine(uses.document[located], country[places[located]]))
    backed = (named.find(combine(uses.document[use], country[item])) >= 0) & (country[item] > 0)
    weight = _COUNTRY_NAMED * backed

    person, renown = uses.kind[use] == PERSON, known["renown"][item]
    earliest = np.where(person & (known["born"][item] > 0), known["born"][item] + _YOUNGEST, 0)
    office = np.where(renown < _FAMOUS, known["first_year"][item] - _BEFORE_OFFICE, 0)
    wrong = (year > 0) & (year < np.maximum(earliest, office))
    wrong |= person & (uses.role[use] == _PRIVATE)
    surname = person & (parsed.size[uses.name[use]] == 1)
    for gender, other in ((MASCULINE, "female"), (FEMININE, "male")):
        wrong |= surname & (uses.gender[use] == gender) & _among("gender", (other,))[item]
    weight[wrong] = -np.inf

    rivals = np.flatnonzero(parsed.acronym[uses.name[use]] & (total(use, len(places))[use] > 1))
    texts = [parsed.text[name] for name in uses.name[use[rivals]].tolist()]
    pairs = zip(
        texts, uses.gender[use[rivals]].tolist(), labels(item[rivals], language.code), strict=True
    )
    weight[rivals] += [_acronym_fit(*pair, language) for pair in pairs]
    return weight


@cache
def _acronym_fit(acronym: str, gender: int, label: str, language: Language) -> float:
    """«Ο ΕΛΑΣ» is an army and «η ΕΛ.ΑΣ.» the police: by its article and by its stops."""
    words = keys_of([label], language)[0].split()
    genders = language.data("linking").get("genders", {})
    endings = [
        (len(ending), number)
        for number, name in ((MASCULINE, "masculine"), (FEMININE, "feminine"), (NEUTER, "neuter"))
        for ending in genders.get(name, "").split()
        if len(words) > 1 and words[0].endswith(ending)
    ]
    fit = _OTHER_GENDER if gender and endings and max(endings)[1] != gender else 0
    if _PIECES.fullmatch(acronym):
        pieces = keys_of(acronym.strip(".").split("."), language)
        fit -= _OTHER_GENDER * all(map(str.startswith, words, pieces))
    return fit


def _on_sport(uses: Uses, use: Array, item: Array, weight: Array) -> Array:
    """Among rival meanings, a club or federation gains where another name surely is one."""
    count, sport = len(uses.name), _among("kind", _SPORTS)
    settled = _leader(use, count, item, weight, _SETTLED)
    sporting = (settled >= 0) & sport[settled]
    documents = total(uses.document, uses.document.max(initial=0) + 1, sporting)
    on_sport = documents[uses.document[use]] > sporting[use]
    rivals = (total(use, count)[use] > 1) & (total(use, count, ~sport[item])[use] > 0)
    return np.where(sport[item] & rivals, np.where(on_sport, 2 * _ON_SPORT, -_ON_SPORT), 0)
