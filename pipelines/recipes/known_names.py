"""Names from the knowledge table, for the models' gazetteers and for the slots of stories."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from onoma.models.knowledge import READINGS, Role, knowledge, sound_keys

CREDIT = (
    "Known names: Onoma's knowledge table, from Wikidata (CC0), GeoNames (CC BY 4.0), Who's On "
    "First, the Unicode CLDR, Natural Earth, openfootball (CC0), name-suggestion-index (BSD) and "
    "model-written lists; see its NOTICE"
)
LISTS = {
    "people": ("person", "politician"),
    "lands": ("region", "country", "former country"),
    "areas": ("province", "area", "island", "water", "mountain"),
    "cities": ("town",),
    "clubs": ("club", "national team"),
    "firms": ("company", "brand", "media", "band"),
    "bodies": ("international", "government", "party", "sports body", "school", "body"),
}
"""The kinds of item in each list of a gazetteer."""
WELL_KNOWN = 5.0
"""The renown of a town of 100,000. A lesser one goes in a list of its own."""
_SHORTEST_SOUND = 5
"""Shorter keys mostly match by chance."""
GREEK = re.compile("[Α-ΩΆ-Ώ][Α-ώ .'-]+")
LATIN = re.compile("[A-ZÀ-Ý][A-Za-zÀ-ž0-9 .&'-]+")


class Known(NamedTuple):
    """A name, with the facts of its item."""

    name: str
    kind: str
    renown: float
    country: str
    gender: str
    is_label: bool


@cache
def known(language: str) -> list[Known]:
    """The names that text in the language may use. Greek text has English ones too."""
    table, wanted = knowledge(), "en" if language == "el" else language
    rows = table.names().select(["item", "name", "languages", "role"]).to_pydict()
    kind, renown, country, gender = (table[key].tolist() for key in Known._fields[1:5])
    return [
        Known(name, kind[item], renown[item], country[item], gender[item], role == Role.LABEL)
        for item, name, languages, role in zip(*rows.values(), strict=True)
        if role != Role.RARE
        and (
            (language == "el" and GREEK.fullmatch(name))
            or (LATIN.fullmatch(name) and (not languages or wanted in languages))
        )
    ]


def labels(language: str, letters: re.Pattern[str], *kinds: str, renown: float = 0) -> list[Known]:
    """The usual names of these kinds of item that `letters` matches."""
    return [
        row
        for row in known(language)
        if row.is_label
        and row.kind in kinds
        and row.renown >= renown
        and letters.fullmatch(row.name)
    ]


def name_parts(people: Iterable[Known]) -> tuple[list[str], list[str]]:
    """The first names and the surnames of those who have one of each."""
    pairs = [words for row in people if len(words := row.name.split()) == 2]
    return sorted({first for first, _ in pairs}), sorted({last for _, last in pairs})


def gazetteer(language: str, more: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The lists for the engine's option `names`, with the names in `more` added."""
    titles = {kind: title for title, kinds in LISTS.items() for kind in kinds}
    lists: dict[str, set[str]] = {title: set() for title in (*LISTS, "towns", "surnames", *more)}
    for row in known(language):
        title = titles.get(row.kind)
        if title == "people":
            lists["surnames"].add(row.name.rpartition(" ")[2])
            if " " not in row.name:
                continue
        if title:
            lists["towns" if title == "cities" and row.renown < WELL_KNOWN else title].add(row.name)
    return {title: sorted(names.union(more.get(title, ()))) for title, names in lists.items()}


def by_sound(lists: Mapping[str, Sequence[str]], words: Sequence[str]) -> dict[str, list[str]]:
    """The lists, each with those of the Greek `words` that sound like one of its one-word names."""
    sounds, found = sound_keys(words), {}
    for title, names in lists.items():
        single = [name for name in names if name.isalpha() and LATIN.fullmatch(name)]
        keys = {key for reading in READINGS for key in sound_keys(single, reading)}
        alike = zip(words, sounds, strict=True)
        found[title] = [
            *names,
            *(w for w, key in alike if len(key) >= _SHORTEST_SOUND and key in keys),
        ]
    return found
