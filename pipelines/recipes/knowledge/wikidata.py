"""Wikidata's people, bodies and places, from a table of their classes and names.

That table has no coordinates and no other ids, so a place is joined to GeoNames' by its names, its
size and the country that its class or an alias names. Where that leaves a doubt, it is not joined.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from math import fsum, log10
from pathlib import Path
from typing import Any

from onoma.models.knowledge.name_index import Role
from onoma.models.knowledge.sounds import consonants, sound_keys
from onoma.pipelines.recipes.knowledge.catalogue import Catalogue, Item, json_lines, key, only
from onoma.pipelines.recipes.knowledge.places import Town, add_town, bare, skeletons

LEAST_RENOWN = {"PERSON": 3.2, "ORGANIZATION": 3.2, "LOCATION": 3.7}
"""Below it are items with one English name and no other, which would only swell the files."""
LARGE_CLASSES = {"big city": 40_000, "city with millions of inhabitants": 500_000}
LARGE_TOWN = 100_000
TOWN_LEAD = 3
"""How many times its namesakes' people a town needs, to be the well-known one of that name."""
RENOWN_LEAD = 0.5
_PEOPLE = re.compile(r"\w+(οι|οσ|εσ|εισ|ησ|ανασ|ικο|ικη)")
_LANGUAGES = ("en", "es", "el")


@dataclass(eq=False)
class Row:
    """An item of the table."""

    qid: str
    kind: str
    classes: list[str]
    names: dict[str, list[str]]
    gender: str | None

    @property
    def renown(self) -> float:
        """The table has no count of links, but the items of the most Wikipedias were numbered
        first, and have the most names in the most languages."""
        names = sum(map(len, self.names.values()))
        languages = 0.7 * bool(self.names["el"]) + 0.3 * bool(self.names["es"])
        return renown_of_id(self.qid) + languages + 0.7 * log10(names)

    def spellings(self) -> set[str]:
        """Its names, without what follows a comma or stands in brackets."""
        return {key(re.split(r",| \(", n)[0]) for names in self.names.values() for n in names}


def renown_of_id(qid: str) -> float:
    """What an item's number alone says: 5.5 up to Q1000, and 3.4 at Q1000000."""
    return 7.6 - 0.7 * log10(max(int(qid[1:]), 1000))


def add_wikidata(items: Catalogue, towns: list[Town], path: Path) -> None:
    """Add the table's names to the items that it shares with the other sources, and its others."""
    rows = [_row(row) for row in json_lines(path)]
    # Natural Earth gives many a province the id of its city, which has the better claim.
    lent = {
        row: item
        for row in rows
        if row.kind == "town"
        and (item := items.by_wikidata.get(int(row.qid[1:])))
        and item.kind == "province"
    }
    # Who's On First gives some quarters that of a body which stands there.
    bodies = (row for row in rows if row.kind and Item(row.kind).type != "LOCATION")
    mistaken = [items.by_wikidata.get(int(row.qid[1:])) for row in bodies]
    for item in [*lent.values(), *(item for item in mistaken if item and item.kind == "town")]:
        items.forget_id(item)
    fresh = [row for row in rows if row.kind and int(row.qid[1:]) not in items.by_wikidata]
    holders = _Holders(items)
    _join_provinces(items, fresh, holders)
    doubtful = _join_towns(items, towns, [row for row in fresh if row.kind == "town"], holders)
    for row, item in lent.items():
        if "province" in (kind for _, kind in filter(None, map(_kind, row.classes))):
            items.identify(item, row.qid)
    places = items.by_name(lambda item: item.kind in ("country", "province", "region"))
    for row in rows:
        item = items.by_wikidata.get(int(row.qid[1:]))
        if item is None:
            ruined = row in doubtful and "ancient city" in row.classes
            if not row.kind or (row in doubtful and not ruined):
                continue
            item = Item("site" if ruined else row.kind, row.renown, gender=row.gender)
            twin = row.kind == "province" and row.spellings() & places.keys()
            if twin or row.renown < LEAST_RENOWN[item.type]:
                continue
            if item.type == "LOCATION" and (holder := only(holders.countries(row))):
                item.country, item.parents = holder.country, [holder]
            items.identify(item, row.qid)
        elif row.kind == "town":
            item.renown = max(item.renown, min(row.renown, item.renown + RENOWN_LEAD))
        _call(item, row)


def _row(row: dict[str, Any]) -> Row:
    listed = (one.split(",", 1) for one in row.get("instanceof", ()))
    classes = [_rules()["renamed"].get(qid, name) for qid, name in listed]
    ranked = list(filter(None, map(_kind, classes)))
    kind = min(ranked)[1] if ranked else "town" if "human settlement" in classes else ""
    if LARGE_CLASSES.keys() & set(classes):
        kind = "town"
    elif kind == "town" and "island" in classes:
        kind = "island"
    gender = next((g for g in row.get("gender", ()) if g in ("male", "female")), None)
    return Row(row["qid"], kind, classes, {name: row.get(name, []) for name in _LANGUAGES}, gender)


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("classes.toml").read_text("utf-8"))


@cache
def _kind(name: str) -> tuple[int, str] | None:
    """The kind that a class implies, after its rank."""

    def matches(pattern: str) -> bool:
        return bool(re.fullmatch(pattern.replace("\n", ""), name))

    kinds = enumerate(_rules()["kinds"].items())
    found = next(((rank, kind) for rank, (kind, pattern) in kinds if matches(pattern)), None)
    return None if matches(_rules()["ignored"]) else found


class _Holders:
    """The countries and provinces that an item's classes and names say it lies in."""

    def __init__(self, items: Catalogue) -> None:
        self._items = items
        self._named = items.by_name(lambda item: item.kind in ("country", "province"))

    def named(self, row: Row) -> list[list[Item]]:
        """For each such name, its meanings: «comune of Italy» and «Paris, Texas» have one each."""
        tails = [re.split(r" (?:of|in) (?:the )?", name)[1:][-1:] for name in row.classes]
        tails += [re.split(r", | \(", name)[1:][-1:] for name in row.names["en"]]
        meanings = (self._named.get(key(name)) for tail in tails for name in tail)
        return [found for found in meanings if found]

    def countries(self, row: Row) -> list[Item]:
        """The countries that all those names allow."""
        allowed = [{str(place.country) for place in found} for found in self.named(row)]
        codes = set.intersection(*allowed) if allowed else set()
        return [self._items.by_code[code] for code in sorted(codes)]


def _join_provinces(items: Catalogue, rows: list[Row], holders: _Holders) -> None:
    named = items.by_name(lambda item: item.kind in ("province", "region") and not item.wikidata)
    claims = defaultdict(list)
    for row in rows:
        found = [item for name in row.spellings() for item in named.get(name, ())]
        if row.kind == "province":
            found += [item for n in row.names["en"] for item in named.get(key(bare(n)), ())]
            countries = {country.code for country in holders.countries(row)}
            claims[only(item for item in found if item.country in countries)].append(row)
        elif row.kind in ("region", "area"):
            regions = [item for item in found if item.kind == "region"]
            own = (item for item in regions if item.labels["en"] in row.names["en"])
            claims[only(own)].append(row)
    for item, claimed in claims.items():
        if item and len(claimed) == 1:
            items.identify(item, claimed[0].qid)


def _join_towns(
    items: Catalogue, towns: list[Town], rows: list[Row], holders: _Holders
) -> set[Row]:
    """Returns the rows that may be one of GeoNames' towns, but are not clearly any."""
    named: dict[str, list[Town]] = defaultdict(list)
    for town in towns:
        named[key(town["name"])].append(town)
        if item := items.by_geonames.get(town["geonameid"]):
            for name in item.spellings(Role.RARE) - {key(town["name"])}:
                named[name].append(town)
    claims: dict[int, list[tuple[Row, Town]]] = defaultdict(list)
    doubtful = set()
    for row in rows:
        found = {
            town["geonameid"]: town for name in row.spellings() for town in named.get(name, ())
        }
        if found:
            doubtful.add(row)
            if meant := _likeliest(row, found.values(), holders.named(row)):
                claims[meant["geonameid"]].append((row, meant))

    def strength(row: Row) -> float:
        return row.renown + bool(holders.named(row)) + bool(LARGE_CLASSES.keys() & {*row.classes})

    for claimed in claims.values():
        (row, town), *others = sorted(claimed, key=lambda claim: -strength(claim[0]))
        if not others or strength(row) > strength(others[0][0]) + RENOWN_LEAD:
            items.identify(add_town(items, town), row.qid)
    return doubtful


def _likeliest(row: Row, towns: Collection[Town], holders: list[list[Item]]) -> Town | None:
    least = max((LARGE_CLASSES.get(name, 0) for name in row.classes), default=0)
    keys = row.spellings()

    capitals = [town for town in towns if town["capital"] and key(town["name"]) in keys]
    if len(capitals) == 1 and {"capital", "city with millions of inhabitants"} & {*row.classes}:
        return capitals[0]

    def fits(town: Town) -> bool:
        around = town["parent"].around()
        # A province below those that towns are filed under still tells the country.
        held = all(
            any(place in around or town["parent"] in place.around() for place in meanings)
            for meanings in holders
        )
        return held and (town["population"] >= least or town["capital"])

    def evidence(town: Town) -> float:
        return float(town["population"] + 1) * (1 if key(town["name"]) in keys else 0.1)

    fitting = sorted(filter(fits, towns), key=evidence, reverse=True)
    if not fitting:
        return None
    best, rival = fitting[0], max(map(evidence, fitting[1:]), default=0)
    in_greek = bool(set(row.names["el"]) & set(best["alternatenames"]))
    famous = bool(least or in_greek or "capital" in row.classes)
    if rival and not (famous and evidence(best) >= TOWN_LEAD * rival):
        return None
    if best["population"] >= LARGE_TOWN and not (famous or "city" in " ".join(row.classes)):
        return None
    own_name = key(best["name"]) in keys
    if not (own_name or in_greek or skeletons([best["name"]]) & skeletons(row.names["en"])):
        return None  # They share only a nickname, such as «Garden City».
    return best if famous or (own_name and (holders or best["population"] >= 15_000)) else None


def _call(item: Item, row: Row) -> None:
    for language, names in row.names.items():
        label = _label(row, language)
        if not (item.type == "LOCATION" and _is_people(label, item.labels.get("el", label))):
            item.call(label, "wikidata", language, Role.LABEL)
        for name in names:
            if item.type == "LOCATION" and _is_people(name, item.labels.get("el", label)):
                continue
            role = Role.ALIAS if _is_akin(name, label, item) else Role.RARE
            item.call(name, "wikidata", language, role)


def _is_people(name: str, label: str) -> bool:
    """Whether a place's alias is what its people are called, as «Γάλλοι» is among France's."""
    return bool(_PEOPLE.fullmatch(key(name))) and key(name)[-2:] != key(label)[-2:]


def _is_akin(name: str, label: str, item: Item) -> bool:
    """Whether an alias is a form of the name, rather than a nickname such as «Big Apple»."""
    if item.type == "ORGANIZATION" or name.isupper():
        return True
    starts = ({word[:3] for word in key(one).split()} for one in (name, label))
    return bool(set.intersection(*starts))


def _label(row: Row, language: str) -> str:
    """The table sorts an item's label among its aliases. The label is most like all the others,
    tends to be the same in other languages, and is neither an acronym nor long."""
    names = [name.split(" (")[0] for name in row.names[language]]
    if len(names) < 2:
        return "".join(names)
    others = [name for other in _LANGUAGES if other != language for name in row.names[other]]
    everything = [*names, *others]
    words = [set(consonants(sounds).split()) for sounds in sound_keys(everything)]
    uses = Counter(word for own in words for word in own)
    usual = 1 if Item(row.kind or "town").type == "LOCATION" else 2
    # Greek has a person by the name that the public knows: «Τόνι Μπλερ».
    public = row.names["el"] if row.kind == "person" and language != "el" else []
    known = [set(consonants(sounds).split()) for sounds in sound_keys(public) if " " in sounds]
    wordy = 0.3 if row.kind == "person" else 0.2

    def score(index: int) -> float:
        name, own = names[index], words[index]
        shared = fsum(min(uses[word] / len(everything), 0.5) - 0.22 for word in own)
        elsewhere = (
            0.2 * (own in words[len(names) :]) + 0.3 * (name in others) + 0.5 * (own in known)
        )
        odd = name.isupper() or not name[:1].isupper() or "," in name or "." in name
        accented = 0.01 * (not name.isascii())
        return shared + elsewhere - 0.5 * odd - wordy * abs(len(name.split()) - usual) + accented

    return names[max(range(len(names)), key=score)]
