"""Greek office-holders and deputies, with their years."""

import csv
import gzip
import re
from collections import Counter
from pathlib import Path

from onoma.models.knowledge.name_index import Role
from onoma.models.knowledge.sounds import sound_keys
from onoma.pipelines.recipes.knowledge.additions import written
from onoma.pipelines.recipes.knowledge.catalogue import GREEK, MODEL_WRITTEN, Catalogue, Item, key

RENOWN = {"President": 7.0, "Prime Minister": 7.0, "Member of the Hellenic Parliament": 4.5}
OTHER_OFFICE = 5.5
STILL_IN_OFFICE = 2022
"""The tables' year, which ends a term that they leave open."""
NAMESAKES = 0.05
"""How many others of a full name the table would hold by chance, from which it is a common one."""
_HEIR = re.compile(r" (jr|sr|fils|pere|younger|elder)$")


def add_politicians(items: Catalogue, paths: list[Path]) -> None:
    """Add each person once, with the years from their first term to their last."""
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            item = items.by_wikidata.get(int(row["personID"][1:])) or Item("politician")
            items.identify(item, row["personID"])
            item.kind, item.country, item.gender = "politician", "GR", row["gender"] or None
            item.renown = max(item.renown, RENOWN.get(row["position"], OTHER_OFFICE))
            item.born, item.died = _year(row["DOB"]), _year(row["DOD"])
            if start := _year(row["start"]):
                end = _year(row["end"]) or item.died or (STILL_IN_OFFICE if item.born else start)
                item.first_year = min(start, item.first_year or start)
                item.last_year = max(end, item.last_year or end)
            for name in (row["person"], row["enwiki"]):
                item.call(name, "wikidata", role=Role.LABEL)


def spell_in_greek(items: Catalogue) -> None:
    """Give each politician a Greek name for each form of their first name, from `people.toml`."""
    listed = written("people")
    groups = [line.split() for line in listed["first_names"].splitlines()]
    forms = {sound: group for group in groups for sound in sound_keys(group, "greek")}
    words = listed["words"].split()
    spelt = dict(zip(sound_keys(words), words, strict=True))
    for item in (item for item in items if item.kind == "politician"):
        for name in [name for name, known in item.names.items() if known.role < Role.RARE]:
            parts = [part for part in re.split("[ -]", name) if "." not in part]
            if len(parts) < 2:
                continue
            first, *rest = sound_keys(parts, "greek")
            surname = [spelt.get(sound) for sound in rest if sound not in forms]
            if GREEK.search(name) and len(parts) == 2:
                surname = parts[1:]
            if not surname or None in surname:
                continue
            for form in filter(GREEK.search, forms.get(first) or [spelt.get(first, "")]):
                role = Role.LABEL if sound_keys([form]) == [first] else Role.ALIAS
                item.call(f"{form} {'-'.join(map(str, surname))}", MODEL_WRITTEN, role=role)


def find_namesakes(items: Catalogue) -> None:
    """Mark the people whose name is common, is another's too, or is a father's and a son's."""
    people = {item: key(item.labels.get("en", "")) for item in items if item.type == "PERSON"}
    full = {item: words for item, name in people.items() if len(words := name.split()) > 1}
    firsts, lasts = (Counter(words[at] for words in full.values()) for at in (0, -1))
    bearers = items.by_name(people.__contains__)
    for item, (first, *_, last) in full.items():
        expected = (firsts[first] - 1) * (lasts[last] - 1) / len(full)
        twins = (other for other in bearers[people[item]] if other is not item)
        item.has_namesakes = (
            expected >= NAMESAKES
            or any(other.renown > item.renown - 1 for other in twins)
            or bool(_HEIR.search(people[item]))
        )


def _year(date: str) -> int | None:
    return int(date[:4]) if date[:4].isdigit() else None
