"""Brands and operators from the Name Suggestion Index, and football clubs from openfootball."""

import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from onoma.models.knowledge.name_index import Role
from onoma.models.knowledge.table import LANGUAGES
from onoma.pipelines.recipes.knowledge.catalogue import Catalogue, Item, key, only
from onoma.pipelines.recipes.knowledge.wikidata import renown_of_id

HOME = {"gr", "cy"}
HOME_RENOWN = 4.5
LEAST_RENOWN = 3.0
"""Of a brand from elsewhere: its id is below about Q3700000."""
CLUB_RENOWN = 3.5
_CLUB_LETTERS = re.compile(
    r"^(\d\. )?[A-ZΑ-Ω][.A-ZΑ-Ωa-zφ]?[.A-ZΑ-Ω]{1,4} | [A-ZΑ-Ω][.A-ZΑ-Ω]{1,5}$"
)
_LEGAL_FORM = re.compile(
    r"^The |,? (AG|SE|SA|S\.A\.|N\.?V\.?|AB|ASA|Oyj|S\.p\.A\.|L\.P\.|[Pp]lc|PLC|GmbH|Limited"
    r"|(Inc|Ltd|Co|Corp)\.?|Corporation|Company|Group|Holdings?)$"
)
_NOT_A_BODY = re.compile(
    r"\b(city|town|municipality|commune|county|district|state|province|region|prefecture|capital"
    r"|country|borough|village|canton|comune|department|island)\b(?!-)( \w+)? (in|of|and|on)\b"
)


def add_brands(items: Catalogue, folder: Path) -> None:
    """Add the brands and operators that have a Wikidata id."""
    categories = json.loads((folder / "json/nsi.min.json").read_text("utf-8"))["nsi"]
    described = json.loads((folder / "wikidata/wikidata.min.json").read_text("utf-8"))["wikidata"]
    for path, category in categories.items():
        tag = {"brands": "brand", "operators": "operator"}.get(path.split("/")[0])
        for entry in category["items"] if tag else ():
            tags, markets = entry["tags"], entry["locationSet"].get("include", [])
            about = described.get(qid := tags.get(f"{tag}:wikidata"))
            if not about or _NOT_A_BODY.search(about.get("description", "")):
                continue
            at_home = len(markets) <= 3 and any(market in HOME for market in map(str, markets))
            item = items.by_wikidata.get(int(qid[1:])) or Item("brand", renown_of_id(qid))
            item.renown = max(item.renown, HOME_RENOWN * at_home)
            if item.type != "ORGANIZATION" or item.renown < LEAST_RENOWN:
                continue
            items.identify(item, qid)
            item.call(about.get("label", ""), "name-suggestion-index", role=Role.LABEL)
            # A chain's id may be that of its owner, whose name the chain does not share.
            owner = set(key(about.get("label", "")).split())
            for field in (tag, f"{tag}:short", *(f"{tag}:{language}" for language in LANGUAGES)):
                name = tags.get(field, "")
                akin = at_home or name.isupper() or owner & set(key(name).split())
                item.call(name, "name-suggestion-index", role=Role.ALIAS if akin else Role.RARE)


def add_clubs(items: Catalogue, path: Path) -> None:
    """Add each club's names to Wikidata's club of the same full name, or else to a new item."""
    clubs = items.by_name(lambda item: item.kind == "club")
    countries = items.by_name(lambda item: item.kind == "country" or item.country == "GB")
    claims = []
    for country, founded, names in _clubs(path):
        full = (name for name in names if " " in name)
        item = only(clubs.get(key(names[0]), ())) or only(
            club for name in full for club in clubs.get(key(name), ())
        )
        shared = len(item.spellings() & set(map(key, names))) if item else 0
        claims.append((item, shared, country, founded, names))
    # Small clubs borrow famous names, so an item goes to the club with most of its names.
    joined = set()
    for item, _, country, founded, names in sorted(claims, key=lambda c: (-c[1], -len(c[4]))):
        if item is None or item in joined:
            item = items.add(Item("club", CLUB_RENOWN))
        joined.add(item)
        item.born = founded
        item.country = next((place.country for place in countries.get(key(country), ())), None)
        for name in names:
            item.call(name, "openfootball", role=Role.LABEL)


def shorten_clubs(items: Catalogue) -> None:
    """Newspapers leave out the letters in «Everton FC», but not in «ΑΕΚ Λάρνακας»."""
    for item in (
        item for item in items if item.kind == "club" and item.country not in ("GR", "CY")
    ):
        for language, label in list(item.labels.items()):
            if (short := _CLUB_LETTERS.sub("", label)) != label and len(short) > 3:
                item.call(short, item.names[label].source, language)


def shorten_firms(items: Catalogue) -> None:
    """«Airbus» is as much the usual name as «Airbus SE»."""
    for item in (item for item in items if item.kind in ("company", "brand")):
        for label in item.labels.values():
            known = item.names.get(_LEGAL_FORM.sub("", label))
            if known and known.role == Role.ALIAS:
                known.role = Role.LABEL


def respell(items: Catalogue) -> None:
    """British papers write «World Trade Organisation»."""
    for item in (item for item in items if item.type == "ORGANIZATION"):
        for name, known in list(item.names.items()):
            if "Organization" in name:
                british = name.replace("Organization", "Organisation")
                item.call(british, known.source, "en", max(known.role, Role.ALIAS))


def _clubs(path: Path) -> Iterator[tuple[str, int | None, list[str]]]:
    """A club is a line «Name, year, town», and lines «| alias | alias [language]» below it."""
    with tarfile.open(path) as archive:
        files = [member for member in archive if member.name.endswith("clubs.txt")]
        for member in sorted(files, key=lambda member: member.name):
            country = member.name.split("/")[-2].replace("-", " ")
            file = archive.extractfile(member)
            text = file.read().decode() if file else ""
            text = re.sub(r"#.*|\[\w+\]", "", text)
            for head, aliases in re.findall(r"^(\w.*)((?:\n\s*\|.*)*)", text, re.MULTILINE):
                name, *details = (part.strip() for part in re.split(r"[,@|]", head))
                if details or aliases:
                    years = [int(part) for part in details if re.fullmatch(r"\d{4}", part)]
                    others = [alias.strip() for alias in aliases.split("|")[1:]]
                    yield country, min(years, default=None), [name, *others]
