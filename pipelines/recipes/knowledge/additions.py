"""What newspapers write and the sources lack. A model wrote it, and its names are marked so.

No id is written here: an entry finds its item by a code or a name, or else makes one with no id.
"""

import tomllib
from itertools import chain
from pathlib import Path
from typing import Any

from onoma.models.knowledge.name_index import Role
from onoma.models.knowledge.table import LANGUAGES
from onoma.pipelines.recipes.knowledge.catalogue import GREEK, MODEL_WRITTEN, Catalogue, Item, key
from onoma.pipelines.recipes.knowledge.places import REGION_RENOWN

OWN_PLACE_RENOWN = 5.5
OWN_BODY_RENOWN = 5.5
_LANGUAGE_OF = {"ES": "es", "PT": "pt", "BR": "pt"}
_LIKE_KINDS = {"region": ("region", "area"), "area": ("area", "region")}


def written(name: str) -> dict[str, Any]:
    """A TOML file of this package."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def add_places(items: Catalogue) -> None:
    """Add `places.toml`."""
    listed, places = written("places"), _Places(items)
    for code, names in listed["names"].items():
        places.name(items.by_code[code], names)
    for names, codes in listed["unions"].items():
        parts = [items.by_code[code] for code in codes.split()]
        countries = {part.country for part in parts}
        holder = items.by_code[str(countries.pop())] if len(countries) == 1 else None
        union = places.add("area" if holder else "region", names, holder)
        for part in parts:
            part.parents.append(union)
    for kind in ("former country", "area", "water", "mountain", "island"):
        for code, entries in listed[kind].items():
            for names in entries.split(";"):
                places.add(kind, names.strip(), items.by_code.get(code))
    for code, boxes in listed["boxes"].items():
        _add_islands(items, places, items.by_code[code], boxes)
    for name in listed["not_places"]:
        for item, spelt in places.bearers(name):
            del item.names[spelt]


def add_bodies(items: Catalogue) -> None:
    """Add `bodies.toml`. Its Greek names take precedence over the same names of other bodies."""
    named = items.by_name(lambda item: item.type == "ORGANIZATION")
    for kind, countries in written("bodies").items():
        for country, lines in countries.items():
            for line in lines.strip().splitlines():
                names = line.removeprefix("=").split("; ")
                item = _published(named, names) if line.startswith("=") else items.add(Item(kind))
                item.kind, item.country = kind, None if country == "-" else country
                item.renown = max(item.renown, OWN_BODY_RENOWN)
                for name in (n for n in names if GREEK.search(n) or country in _LANGUAGE_OF):
                    for other in named.get(key(name), ()):
                        _demote(other, name, unless=item)
                _name(item, names, _LANGUAGE_OF.get(country, ""))


def translate_bodies(items: Catalogue) -> None:
    """Add the bodies of `translations.toml`."""
    named = items.by_name(lambda item: item.type == "ORGANIZATION")
    for language, lines in written("translations")["bodies"].items():
        for line in lines.strip().splitlines():
            names = line.split("; ")
            _name(_published(named, names), names[1:], language)


def translate_places(items: Catalogue) -> None:
    """Add the places of `translations.toml`."""
    places, ranked = _Places(items), sorted(items, key=lambda item: item.renown)
    labelled = {f"{item.kind} {item.labels.get('en')}": item for item in ranked}
    for language, lines in written("translations")["places"].items():
        for place, *names in (line.split("; ") for line in lines.strip().splitlines()):
            for other, own in chain.from_iterable(map(places.bearers, names)):
                if other is not labelled[place]:
                    _withdraw(other, own, language)
            _name(labelled[place], names, language)


def _withdraw(item: Item, name: str, language: str) -> None:
    """Take a name out of one language, and from the item if it is in no other."""
    known = item.names[name]
    if known.languages == {language}:
        del item.names[name]
    elif known.role != Role.RARE:
        known.languages = ({*LANGUAGES} if "" in known.languages else known.languages) - {language}


def _published(named: dict[str, list[Item]], names: list[str]) -> Item:
    """Of the bodies that have the first name, the one with most of the others."""
    if not (found := named.get(key(names[0]))):
        raise ValueError(f"no published body is called {names[0]!r}")
    keys = set(map(key, names))
    return max(found, key=lambda item: (len(keys & item.spellings()), item.renown))


def _name(item: Item, names: list[str], language: str = "") -> None:
    """Add names, of which the first in each alphabet becomes the label."""
    for name in reversed(names):
        item.labels["el" if GREEK.search(name) else language or "en"] = name
    for name in names:
        item.call(name, MODEL_WRITTEN, language, Role.LABEL)
    item.vouched.update(names)


def _demote(item: Item, name: str, unless: Item) -> None:
    for own, known in item.names.items():
        if item is not unless and key(own) == key(name) and own not in item.vouched:
            known.role = Role.RARE


def _add_islands(
    items: Catalogue, places: "_Places", prefecture: Item, boxes: dict[str, list[float]]
) -> None:
    """A town goes to the first box that holds it, and so does an island that is listed later."""
    loose = [item for item in items if item.kind == "town" and item.parents == [prefecture]]
    islands: list[tuple[Item, list[float]]] = []
    for names, box in boxes.items():
        south, west, north, east = box
        groups = (
            group
            for group, (s, w, n, e) in islands
            if s <= south and w <= west and north <= n and east <= e
        )
        island = places.add("island", names, holder := next(groups, prefecture))
        islands.append((island, box))
        for town in loose:
            within = (
                south <= (town.latitude or 0) <= north and west <= (town.longitude or 0) <= east
            )
            if within and town.parents == [holder]:
                town.parents = [island]


class _Places:
    """The places by name, as they were before any addition."""

    def __init__(self, items: Catalogue) -> None:
        self._items = items
        self._named = items.by_name(lambda item: item.type == "LOCATION", Role.RARE)

    def bearers(self, name: str) -> list[tuple[Item, str]]:
        """The places with this name, each with its own spellings of it."""
        found = self._named.get(key(name), ())
        return [(item, own) for item in found for own in item.names if key(own) == key(name)]

    def name(self, item: Item, names: list[str]) -> None:
        """Give the names to the item before all others."""
        for name in names:
            for other, _ in self.bearers(name):
                _demote(other, name, unless=item)
            item.call(name, MODEL_WRITTEN)
        item.vouched.update(names)

    def add(self, kind: str, listed: str, holder: Item | None) -> Item:
        """Wikidata's place with most of these names, or else a new one, put within `holder`."""
        names, country = listed.split(", "), holder.country if holder else None
        keys = set(map(key, names))
        found = [
            item
            for name in names
            for item, own in self.bearers(name)
            if item.kind in _LIKE_KINDS.get(kind, [kind])
            and item.country in (None, country)
            and not item.code
            # An English name alone, such as «Kea», may be that of some other island.
            and (GREEK.search(own) or " " in own or not any(map(GREEK.search, names)))
        ]
        item = max(found, key=lambda i: (len(keys & i.spellings()), i.renown), default=Item(kind))
        least = REGION_RENOWN if kind in ("region", "former country") else OWN_PLACE_RENOWN
        item.kind, item.country, item.renown = kind, country, max(item.renown, least)
        item.parents = [holder] if holder else []
        item.code = next(name for name in names if not GREEK.search(name)).replace(" ", "-")
        _name(item, names)
        self.name(self._items.add(item), names)
        return item
