"""The names that both Greek models know, and that fill the slots of their stories."""

import gzip
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from onoma.models.engines.two_pass.gazetteer import PEOPLES
from onoma.models.examples import Example
from onoma.pipelines.recipes import known_names, name_lists, stories
from onoma.pipelines.recipes.known_names import GREEK, LATIN, WELL_KNOWN, Known, labels, name_parts
from onoma.pipelines.recipes.plan import VECTORS_CREDIT
from onoma.pipelines.recipes.stories import Choices, Slots, grammar, read_slots, written_out
from onoma.pipelines.recipes.stories.slots import FIXED

CREDITS = [
    "First names: alexstyl/Greek-namedays (public domain)",
    *name_lists.CREDITS,
    known_names.CREDIT,
    stories.CREDIT,
    "Sentences of Greek Wikipedia (CC BY-SA; some through the Leipzig collection) and openpatata "
    "(CC BY 4.0), chosen by active learning and model-labelled for Onoma",
    VECTORS_CREDIT.format("md") + ", a package that as a whole is CC BY-NC-SA 3.0",
]
LABELLED = Path(__file__).with_name("greek_open.jsonl")
WORD = re.compile("[Α-ΩΆ-Ώ][ά-ώΐ]+")
FOREIGN = re.compile(r"(?!.*[αηοάήόέ]ς\b|.*ου\b)[Α-ΩΆ-Ώ][ά-ώΐ]+(?: [Α-ΩΆ-Ώ][ά-ώΐ]+)?")
"""One or two words with no ending that is plainly Greek."""
_SURNAME = re.compile(r"[Α-Ω][ά-ώ]{3,}(?:όπουλος|[ίά]δης|άκης|άκος|έλλης|ούλης|άτος|ιώτης|έας)")
_ARTICLES = {"ο": ("ος", "ός"), "η": ("α", "η", "ή", "ά"), "το": ("ι", "ί", "ο", "ό")}
_BARE = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")
_HOME = ("GR", "CY")
_VILLAGE, _TOWN = 2.5, 3.7
"""The renown of places of 300 people, and of 5,000."""


def word_lists(data: Path) -> list[list[str]]:
    """First names, surnames and towns, for the engine's option `lists`."""
    first_names, surnames = name_lists.person_names("el_GR", "en")
    towns = name_lists.towns(WORD.fullmatch)
    return [first_names + _name_days(data / "el" / "namedays"), surnames, towns]


def slots(vocabulary: Sequence[str]) -> Slots:
    """The stories' own slots, and those filled from the knowledge table and the `vocabulary`."""
    faker = import_module("faker.providers.person.el_GR").Provider
    surnames = [*faker.last_names_male, *filter(_SURNAME.fullmatch, vocabulary)]
    people = labels("el", FOREIGN, "person")
    men, women = ([row for row in people if row.gender == sex] for sex in ("male", "female"))
    towns = labels("el", GREEK, "town")
    home = _by_article(row for row in towns if row.country in _HOME and row.renown > _VILLAGE)
    large = _by_article(row for row in towns if row.country in _HOME and row.renown > _TOWN)
    abroad = _names(row for row in labels("el", FOREIGN, "town") if row.country not in _HOME)
    latin = labels("el", LATIN, "person", renown=4)
    plain = {
        "man": faker.first_names_male,
        "woman": faker.first_names_female,
        "womansurname": [_feminine(name) for name in surnames],
        "given": name_parts(men)[0],
        "givenwoman": name_parts(women)[0],
        "family": name_parts(people)[1],
        "famous": _names(row for row in men if " " in row.name),
        "latinperson": _names(latin),
        "latinname": name_parts(latin)[1],
        "listedcity": [name for name in abroad if not name.endswith(("α", "η"))],
        "femininecity": [name for name in abroad if name.endswith(("α", "η"))],
        "hyphencity": [name.replace(" ", "-") for name in abroad if " " in name],
        "listedclub": _names(labels("el", FOREIGN, "club")),
        "listedband": _names(labels("el", LATIN, "band", renown=4)),
        "listedschool": [
            row.name.replace(" ", FIXED, 1)
            for row in labels("el", GREEK, "school")
            if row.name.startswith("Πανεπιστήμιο ")
        ],
    }
    found = read_slots("el") | {slot: [Choices("", names)] for slot, names in plain.items()}
    found["mansurname"] = [Choices("PERSON", surnames, "ο")]
    brands = [row for row in labels("el", LATIN, "company", "brand") if row.name.count(" ") < 3]
    found["brand"] = [
        Choices("ORGANIZATION", _names(brands), "η"),
        Choices("ORGANIZATION", _names(row for row in brands if row.renown > WELL_KNOWN), "η"),
    ]
    # Most brands in the news are in no list. Towns in Latin letters, which are in none either,
    # stand for them.
    unlisted = [row for row in labels("el", LATIN, "town") if row.renown < WELL_KNOWN]
    found["brand"].append(Choices("ORGANIZATION", [*filter(str.isalpha, _names(unlisted))], "η"))
    found["village"] = [Choices("LOCATION", names, article) for article, names in home.items()]
    found["town"] += [Choices("LOCATION", names, article) for article, names in large.items()]
    found["minor"] = [Choices("ORGANIZATION", names, article) for article, names in large.items()]
    return found


def invented_news(slots: Slots, copies: int) -> list[Example]:
    """The stories. A third leave the accent off capitals, as older papers do: «Ενωση»."""
    examples = stories.write_stories("el", slots, copies)
    return [
        replace(example, text=example.text.translate(_BARE)) if at % 3 == 0 else example
        for at, example in enumerate(examples)
    ]


def gazetteer(vocabulary: Sequence[str]) -> dict[str, list[str]]:
    """The lists of known names. Words of the `vocabulary` that spell a foreign one join them."""
    own = read_slots("el")
    peoples = [
        grammar.inflected(name, group.article, case)
        for slot in ("national", "nationalwoman", "nationals")
        for group in own[slot]
        for name in group.names
        for case in (grammar.NOMINATIVE, grammar.GENITIVE, grammar.ACCUSATIVE)
    ]
    peoples += [
        name[:-2] + end
        for name in peoples
        if name[-2:] in ("ος", "ός")
        for end in ("οι", "ων", "ους")
    ]
    towns_as_clubs = set(written_out(own, "town", "region"))
    more = {
        "lands": written_out(own, "land"),
        "areas": written_out(own, "zone", "region", "feature", "hyphenated"),
        "cities": written_out(own, "town", "abroad", "capital", "twoword"),
        "clubs": [n for n in written_out(own, "club", "foreignclub") if n not in towns_as_clubs],
        "firms": written_out(own, "firm", "medium", "journal"),
        "bodies": written_out(own, "party", "world", "state", "union", "school", "institute")
        + written_out(own, "league", "ministry", "hospital", "arts"),
        "events": written_out(own, "contest", "event"),
        PEOPLES: peoples,
    }
    small = set(vocabulary)
    foreign = [w for w in vocabulary if FOREIGN.fullmatch(w) and w.lower() not in small]
    lists = known_names.by_sound(known_names.gazetteer("el", more), foreign)
    for title in ("lands", "cities"):  # «Χονγκ Κονγκ» is also printed «Χονγκ-Κονγκ».
        lists[title] += [n.replace(" ", "-") for n in lists[title] if FOREIGN.fullmatch(n)]
    # Greek text seldom gives lesser places in Latin letters, and they would double the table.
    return lists | {title: [*filter(GREEK.match, lists[title])] for title in ("towns", "areas")}


def _names(rows: Iterable[Known]) -> list[str]:
    return sorted({row.name for row in rows})


def _by_article(towns: Iterable[Known]) -> dict[str, list[str]]:
    """One-word names, by the article that their endings suggest."""
    names = [name for name in _names(towns) if WORD.fullmatch(name)]
    return {article: [n for n in names if n.endswith(ends)] for article, ends in _ARTICLES.items()}


def _feminine(surname: str) -> str:
    return grammar.inflected(surname, "ο", grammar.GENITIVE).replace("όπουλου", "οπούλου")


def _name_days(folder: Path) -> list[str]:
    tables = (json.loads(gzip.decompress(path.read_bytes())) for path in folder.glob("*.json.gz"))
    days = (day for table in tables for group in table.values() for day in group)
    return sorted({name for day in days for name in day.get("names", day.get("variations", []))})
