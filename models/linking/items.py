"""Which item of the knowledge table a name means: anywhere, or in one document."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array, spread
from onoma.models.knowledge import Match, knowledge
from onoma.models.knowledge.backing import country_numbers
from onoma.models.knowledge.places import NEVER, SETTLED, Meanings, choose_places, meanings
from onoma.models.languages import Language
from onoma.models.linking.cues import AT, PROVINCE, TEAM, TOWN
from onoma.models.linking.doubts import (
    ATHLETE,
    CITY,
    LEAGUE,
    SPORTS,
    Uses,
    among_prefectures,
    teams,
    unbacked,
    wary,
)
from onoma.models.linking.groups import best, combine, total
from onoma.models.linking.options import (
    FAMOUS,
    LEAST,
    among,
    as_options,
    home_countries,
    people_and_bodies,
)
from onoma.models.linking.parsing import OTHER, PERSON, PLACE, Parsed, kinds, parse
from onoma.models.linking.vocabulary import AGREE, FEMININE, MASCULINE, NEUTER
from onoma.models.names.cues import PRIVATE
from onoma.models.names.keys import hash_names, keys_of
from onoma.models.text.hashing import KeyIndex

# Weights are those of `options`, and were set likewise.
LEAD = 0.7
"""The lead that a meaning needs over the next before it is believed."""
_SETTLED = 2.0
"""A lead that nothing in a document can overturn."""
_COUNTRY_NAMED, _ON_SPORT, _OTHER_GENDER = 1.0, 1.0, -3.0
_YOUNGEST, _BEFORE_OFFICE, _AFTER_OFFICE = 15, 5, 25
"""Years. Outside them, a name is more likely a namesake's."""
_MANY_TEAMS = 5.5
"""The renown from which a town at home has too many teams to stand for one. Set on a daily."""
_PIECES = re.compile(r"(?:\w{2,4}\.)+\w{1,4}\.?")


class Known(NamedTuple):
    """What the knowledge table says of some names. Arrays are [name, type]."""

    item: Array
    """The item that it means in any document, or -1."""
    listed: Array
    """bool: some item has the name, or it is another word that is not to be respelled as one."""


def item_kinds(types: list[str]) -> Array:
    """The kind of item that a name of each type may mean; -1 for none."""
    return np.where(np.array(types, object) == "MISC", -1, kinds(types))


def recognize(parsed: Parsed, used: Array, types: list[str], language: Language) -> Known:
    """Look up names with no document around them. used: bool [name, type]."""
    count, kind = len(parsed.text), item_kinds(types)
    known = Known(np.full(used.shape, -1, np.int32), np.zeros(used.shape, bool))
    columns = np.flatnonzero((kind == PERSON) | (kind == OTHER))
    # A surname is for the archive to settle first.
    wanted = used[:, columns].any(axis=1) & ~(parsed.person & (parsed.size == 1))
    options = people_and_bodies(parsed, np.flatnonzero(wanted), language)
    item = _leader(options.name, count, options.item, options.weight, _SETTLED)
    known.item[:, columns] = item[:, None]
    known.listed[options.name[options.weight >= LEAST, None], columns] = True

    columns = np.flatnonzero(kind == PLACE)
    chosen = np.flatnonzero(used[:, columns].any(axis=1))
    options = as_options(meant := meanings(parsed.texts(chosen), language.code), chosen)
    known.listed[options.name[meant.other_word, None], columns] = True
    options = options.select((np.diff(options.name, prepend=-1) != 0) & (options.weight > 0))
    known.item[options.name[:, None], columns] = options.item[:, None]
    known.listed[options.name[:, None], columns] = True
    return known


def resolve(parsed: Parsed, uses: Uses, language: Language, likely: Array) -> Array:
    """The item of each use, or -1. likely: [use], one to take if the document gives none."""
    count, (item, fielded) = len(parsed.text), _resolve_places(parsed, uses, language, likely)
    others = np.flatnonzero((uses.kind == PERSON) | (uses.kind == OTHER))
    options = people_and_bodies(parsed, np.flatnonzero(total(uses.name[others], count)), language)
    first = np.searchsorted(options.name, np.arange(count + 1))
    use, option = spread(first[uses.name[others]], np.diff(first)[uses.name[others]])
    use, candidate = others[use], options.item[option]
    weight, real = options.weight[option], candidate >= 0
    weight[real] += _fit(parsed, uses, use[real], candidate[real], item, language)
    clubs = _clubs(uses, use, candidate, weight)
    weight += _on_sport(use, candidate, clubs)
    item[others] = _leader(use, len(item), candidate, weight, LEAD)[others]
    backed = use[(candidate == likely[use]) & (candidate >= 0) & (weight > -np.inf)]
    item[backed] = np.where(item[backed] < 0, likely[backed], item[backed])
    at = np.flatnonzero((item >= 0) | (uses.role == ATHLETE))
    uses, clubs = Uses(*(column[at] for column in uses)), clubs[at]
    item[at[teams(parsed, uses, item[at], clubs, language)]] = -1
    # Beside a Spanish article, one other sign of sport is enough.
    articled = fielded[at] & (uses.role == TEAM)
    signs = clubs + np.bincount(uses.document, articled | (uses.role == ATHLETE))[uses.document]
    item[at[(fielded[at] & (clubs >= LEAGUE)) | (articled & (signs > 1))]] = -1
    item[at[unbacked(parsed, uses, item[at], clubs, language) & (item != likely)[at]]] = -1
    return item


def _resolve_places(
    parsed: Parsed, uses: Uses, language: Language, likely: Array
) -> tuple[Array, Array]:
    """[use]: the item of each place, or else -1; and whether a town's team goes by that name."""
    count, item = len(parsed.text), np.full(len(uses.name), -1, np.int32)
    located, fielded = uses.kind == PLACE, np.zeros(len(item), bool)
    chosen = np.flatnonzero(total(uses.name[located], count))
    meant = meanings(names := parsed.texts(chosen), language.code)
    options = as_options(meant, chosen)
    senses = total(options.name, count)
    if not len(at := np.flatnonzero(located & (senses[uses.name] > 0))):
        return item, fielded
    name, renown = uses.name[at], knowledge()["renown"]
    meaning, needs = chosen.searchsorted(name), wary(meant, names, language)
    found = choose_places(uses.document[at], meaning, needs)
    # Similar documents may back a meaning, but «Αθηνά» does not become «Αθήνα».
    possible = KeyIndex(combine(meant.name, meant.item)[needs.least_backing != NEVER])
    found = np.where(
        (found < 0) & (possible.find(combine(meaning, likely[at])) >= 0), likely[at], found
    )
    home = among("country", home_countries(language))
    # Where a document favours no rival, a city at home is the largest of its name there.
    city = renown[options.item] >= CITY
    alone = total(options.name, count, city & ~home[options.item])[options.name] == 0
    first = (np.diff(options.name, prepend=-1) != 0) & (options.weight > 0)
    options, likeliest = (
        options.select(first & home[options.item] & city & alone),
        np.full(count, -1),
    )
    likeliest[options.name] = options.item
    item[at] = np.where(found < 0, likeliest[name], found)
    listed = among_prefectures(parsed, uses, item, language)
    cued = at[(np.isin(uses.role[at], (PROVINCE, TOWN)) | listed[at]) & (item[at] >= 0)]
    cue = np.where(listed[cued], PROVINCE, uses.role[cued])
    found = _as_cued(meant, chosen.searchsorted(uses.name[cued]), cue, item[cued])
    item[cued] = np.where(listed[cued] & (found < 0), item[cued], found)
    if language.code == "el":
        # The New World's small towns are named after the Old's, which Greek nearly always means.
        namesake = among("country", SETTLED)[item[at]] & (renown[item[at]] < FAMOUS)
        namesake &= among("kind", ("town",))[item[at]] | (renown[item[at]] < CITY)
        item[at[namesake & (senses[name] > 1)]] = -1
        town = home[meant.item] & among("kind", ("town",))[meant.item]
        town &= meant.club & (renown[meant.item] < _MANY_TEAMS)
        fielded[at] = (total(chosen[meant.name], count, town)[name] > 0) & home[item[at]]
    else:
        clubbed = (uses.role[at] == TEAM) & (total(chosen[meant.name], count, meant.club) > 0)[name]
        fielded[at] = clubbed & among("kind", ("town",))[item[at]] & (item[at] >= 0)
    return item, fielded & (uses.role != AT) & (uses.role != TOWN)


def _as_cued(meant: Meanings, name: Array, cue: Array, item: Array) -> Array:
    """For each place, the province or town of its name and country that its cue asks for.

    A town's province that the table lacks is -1.
    """
    if not len(item):
        return item
    cues = PROVINCE * among("kind", ("province",))[meant.item]
    cues += TOWN * among("kind", ("town",))[meant.item]
    offered = combine(meant.name, cues * (meant.match < Match.SOUND), country_numbers()[meant.item])
    row = KeyIndex(offered).find(combine(name, cue, country_numbers()[item]))
    town = among("kind", ("town",))[item]
    fits = np.where(cue == TOWN, town, among("kind", ("province",))[item])
    fits |= among("kind", ("country",))[item]  # «Una ciudad de México» is not its capital.
    return np.where(fits, item, np.where(row >= 0, meant.item[row], np.where(town, -1, item)))


def item_keys(items: Array) -> Array:
    """uint64: a hash of what names each item from one release to the next."""
    known = knowledge()
    wikidata, geonames = known["wikidata"][items], known["geonames_id"][items]
    keys = combine(wikidata, np.where(wikidata, 0, geonames))
    if len(bare := np.flatnonzero((wikidata == 0) & (geonames == 0))):
        named = known.column("code").take(items[bare]).to_numpy(zero_copy_only=False)
        rest = items[bare][uncoded := ~named.astype(bool)]
        parts = (known.strings(column, rest) for column in ("country", "kind", "en"))
        named[uncoded] = list(map(" ".join, zip(*parts, strict=True)))
        keys[bare] = hash_names(named.tolist())
    return keys


def labels(items: Array, code: str) -> list[str]:
    """The items' usual names, in the language if they have one."""
    return knowledge().labels(items, code)


def label_forms(items: Array, language: Language) -> tuple[Array, Array]:
    """The `initials` and `stems` of the items' usual names; 0 for what is no item."""
    real = items < len(knowledge())
    parsed = parse(labels(items[real], language.code), np.zeros(real.sum(), bool), language)
    initials, stems = np.zeros((2, len(items)), np.uint64)
    initials[real], stems[real] = np.where(parsed.acronym, 0, parsed.initials), parsed.stems
    return initials, stems


def _leader(group: Array, count: int, item: Array, weight: Array, lead: float) -> Array:
    """For each group, the item that is heavy enough and leads by `lead`, or -1."""
    top = best(group, count, -weight)
    rivals = total(group, count, weight > weight[top[group]] - lead)
    clear = np.append(weight, 0)[top] >= LEAST
    return np.where(clear & (rivals == 1), np.append(item, -1)[top], -1)


def _fit(
    parsed: Parsed, uses: Uses, use: Array, item: Array, place: Array, language: Language
) -> Array:
    """What each use's document adds to the weight of an item. place: [use], those resolved."""
    known, year, country = knowledge(), uses.year[use], country_numbers()
    located = np.flatnonzero(place >= 0)
    named = KeyIndex(combine(uses.document[located], country[place[located]]))
    backed = (named.find(combine(uses.document[use], country[item])) >= 0) & (country[item] > 0)
    weight = _COUNTRY_NAMED * backed

    person, renown = uses.kind[use] == PERSON, known["renown"][item]
    earliest = np.where(person & (known["born"][item] > 0), known["born"][item] + _YOUNGEST, 0)
    office = np.where(renown < FAMOUS, known["first_year"][item] - _BEFORE_OFFICE, 0)
    wrong = (year > 0) & (year < np.maximum(earliest, office))
    left = np.where(person & (renown < FAMOUS), known["last_year"][item], 0)
    wrong |= (left > 0) & (year > left + _AFTER_OFFICE)
    wrong |= person & (uses.role[use] == PRIVATE)
    surname = person & (parsed.size[uses.name[use]] == 1)
    for gender, other in ((MASCULINE, "female"), (FEMININE, "male")):
        wrong |= surname & (uses.gender[use] == gender) & among("gender", (other,))[item]
    weight[wrong] = -np.inf

    rivals = np.flatnonzero(parsed.acronym[uses.name[use]] & (total(use, len(place))[use] > 1))
    texts = parsed.texts(uses.name[use[rivals]])
    pairs = zip(
        texts, uses.gender[use[rivals]].tolist(), labels(item[rivals], language.code), strict=True
    )
    weight[rivals] += [_acronym_fit(*pair, language) for pair in pairs]
    return weight


@lru_cache(maxsize=10_000)
def _acronym_fit(acronym: str, gender: int, label: str, language: Language) -> float:
    """«Ο ΕΛΑΣ» is an army and «η ΕΛ.ΑΣ.» the police: by its article and by its stops."""
    words = keys_of([label], language)[0].split()
    genders = language.data("linking").get("genders", {})
    endings = [
        (len(ending), own)
        for own, name in ((MASCULINE, "masculine"), (FEMININE, "feminine"), (NEUTER, "neuter"))
        for ending in genders.get(name, "").split()
        if len(words) > 1 and words[0].endswith(ending)
    ]
    fit = _OTHER_GENDER if endings and not AGREE[max(endings)[1], gender] else 0
    if _PIECES.fullmatch(acronym):
        pieces = keys_of(acronym.strip(".").split("."), language)
        fit -= _OTHER_GENDER * all(map(str.startswith, words, pieces))
    return fit


def _clubs(uses: Uses, use: Array, item: Array, weight: Array) -> Array:
    """[use]: how many other names of its document surely are clubs or federations."""
    settled = _leader(use, len(uses.name), item, weight, _SETTLED)
    sporting = (settled >= 0) & among("kind", SPORTS)[settled]
    documents = total(uses.document, uses.document.max(initial=0) + 1, sporting)
    clubs: Array = documents[uses.document] - sporting
    return clubs


def _on_sport(use: Array, item: Array, clubs: Array) -> Array:
    """Against a rival of another kind, a club or federation gains in a document on sport."""
    sport = (item >= 0) & among("kind", SPORTS)[item]
    rivalled = sport & (total(use, len(clubs), ~sport)[use] > 0)
    return np.where(rivalled, np.where(clubs[use] > 0, 2 * _ON_SPORT, -_ON_SPORT), 0)
