"""Builds the lexicon of Greek name forms."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from onoma.models.languages import Language
from onoma.models.names import grammar
from onoma.models.names.lexicon import (
    ENDING_SALTS,
    LONGEST_ENDING,
    TRUST_SHIFT,
    Lexicon,
    lexicon_path,
)
from onoma.pipelines.recipes.lexicon.analysis import Analyser, Reading, accent_of, forms_of, plain
from onoma.pipelines.recipes.lexicon.sources import CREDITS, read_sources

GREEK = Language("el")
_UNACCENTED = str.maketrans("άέήίόύώΐΰ", "αεηιουωϊϋ")
_FLAGS = {
    "native": grammar.NATIVE,
    "adjective": grammar.ADJECTIVE,
    "patronymic": grammar.PATRONYMIC,
}
_Edit = tuple[int, ...]
_Pattern = tuple[tuple[int, int, _Edit], ...]
"""Slot, weight and edit, for each slot in which a word can stand."""


class _Row(NamedTuple):
    letters: str
    salt: int
    flags: int
    other: _Pattern
    person: _Pattern


def _edit(word: str, nominative: str) -> _Edit:
    if word == nominative:
        return ()
    old, new = word.translate(_UNACCENTED), nominative.translate(_UNACCENTED)
    kept = max(n for n in range(len(word) + 1) if plain(nominative).startswith(plain(word[:n])))
    moved = accent_of(nominative) != accent_of(word)
    accent = len(new) - accent_of(nominative) + 1 if moved else 0
    return (len(old) - kept, accent, *map(ord, new[kept:]))


def _pattern(word: str, readings: Sequence[Reading]) -> _Pattern:
    """`readings` come best first. Those of one nominative and gender are preferred alike."""
    order = list(dict.fromkeys((reading.nominative, reading.slot // 3) for reading in readings))
    best: dict[int, tuple[int, int, _Edit]] = {}
    for slot, nominative, trust, _ in readings:
        edit = _edit(word, nominative)
        if trust and len(edit) <= 2 + LONGEST_ENDING:
            preference = max(0, 8 - 2 * order.index((nominative, slot // 3)))
            best.setdefault(slot, (slot, trust << TRUST_SHIFT | preference, edit))
    return tuple(sorted(best.values()))


def _endings(rules: Sequence[dict[str, Any]], person: bool) -> dict[str, _Row]:
    readings: dict[str, list[Reading]] = defaultdict(list)
    flags: dict[str, int] = defaultdict(int)
    for rule in rules:
        for slot, ending, nominative in forms_of(rule):
            trust = grammar.SURE if rule.get("native") and ending == nominative else rule["trust"]
            readings[ending].append(Reading(slot, nominative, trust, 0))
            flags[ending] |= sum(flag for name, flag in _FLAGS.items() if rule.get(name))
    salt = int(ENDING_SALTS[person])
    patterns = {ending: _pattern(ending, found) for ending, found in readings.items()}
    return {e: _Row(e, salt, flags[e], pattern, pattern) for e, pattern in patterns.items()}


def _ending_of(word: str, endings: dict[str, _Row]) -> _Row:
    lengths = range(min(LONGEST_ENDING, len(word) - 2), 0, -1)
    return next(
        (endings[word[-n:]] for n in lengths if word[-n:] in endings), _Row("", 0, 0, (), ())
    )


def _irregular(pack: dict[str, Any]) -> dict[str, list[Reading]]:
    found: dict[str, list[Reading]] = defaultdict(list)
    for gender, *cases in pack["irregular"]:
        for slot, word, nominative in forms_of({"gender": gender, "endings": " ".join(cases)}):
            if word != nominative or not gender.endswith("s"):
                found[word.lower()].append(Reading(slot, nominative.lower(), grammar.SURE, 0))
    return found | {word.lower(): [] for word in pack["fixed"]}


def rows(analyser: Analyser) -> Iterator[_Row]:
    """The endings, then the words from the commonest down."""
    pack = analyser.pack
    for_persons = _endings(pack["person_endings"], True)
    for_others = _endings(pack["other_endings"], False)
    yield from (*for_persons.values(), *for_others.values())
    irregular = _irregular(pack)
    for word in sorted({*analyser.words(), *irregular}, key=lambda w: (analyser.rank(w, False), w)):
        ending = _ending_of(word, for_persons)
        native = ending.flags & grammar.NATIVE
        if native and len(ending.letters) > 5:
            continue  # The ending knows better that «-ΟΠΟΥΛΟΥ» is accented as a woman's name.
        readings, flags = analyser.other_readings(word)
        other = _pattern(word, readings)
        if word not in analyser.in_dictionary and analyser.is_rare(word):
            guessed = _ending_of(word, for_others).other
            other = tuple(sorted({entry[0]: entry for entry in guessed + other}.values()))
        flags |= _ending_of(word, for_others).flags
        person, person_flags = ending.person, ending.flags
        if (found := analyser.person_readings(word)) is not None:
            person_flags = found[1] & ~grammar.PATRONYMIC if native else found[1]
            if (
                person_flags & grammar.GIVEN
                or not native
                or any(r.trust == grammar.SURE for r in found[0])
            ):
                person = _pattern(word, found[0])
        if word in irregular:
            other = _pattern(word, irregular[word] and irregular[word] + readings)
            if len({reading.slot // 3 for reading in irregular[word]}) > 1:
                flags |= grammar.ADJECTIVE
            masculine = [reading for reading in irregular[word] if reading.slot < 3]
            if masculine:
                person = _pattern(word, masculine)
            if any(reading.nominative in analyser.honorifics for reading in masculine):
                flags |= grammar.ADJECTIVE | grammar.HONORIFIC | grammar.GIVEN
        flags |= person_flags | native | (grammar.ACRONYM if analyser.is_acronym(word) else 0)
        yield _Row(word, 0, flags, other, person)


def assemble(entries: Sequence[_Row]) -> Lexicon:
    """Pack rows into arrays."""
    patterns: dict[_Pattern, int] = {(): 0}
    edits: dict[_Edit, int] = {(): 0}
    numbers = [
        [patterns.setdefault(pattern, len(patterns)) for pattern in (row.other, row.person)]
        for row in entries
    ]
    weight = np.zeros((len(patterns), grammar.SLOTS), np.uint8)
    edit = np.zeros(weight.shape, np.uint16)
    for pattern, number in patterns.items():
        for slot, value, change in pattern:
            weight[number, slot], edit[number, slot] = value, edits.setdefault(change, len(edits))
    key = grammar.word_keys([row.letters for row in entries], GREEK)
    key ^= np.array([row.salt for row in entries], np.uint64)
    order = np.argsort(key, kind="stable")
    return Lexicon(
        key[order],
        np.array([accent_of(row.letters) for row in entries], np.uint8)[order],
        np.array([row.flags for row in entries], np.uint8)[order],
        np.ascontiguousarray(np.array(numbers, np.uint16)[order].T),
        weight,
        edit,
        np.array([[*e, *[0] * (2 + LONGEST_ENDING - len(e))] for e in edits], np.uint16),
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--vectors", type=Path, required=True, help="spaCy's el_core_news_md")
    parser.add_argument("--dictionary", type=Path, default="/usr/share/hunspell/el_GR.dic")


def build(arguments: argparse.Namespace) -> None:
    """Build the lexicon and write it into the Greek pack."""
    analyser = Analyser(
        read_sources(arguments.data / "el", arguments.vectors, arguments.dictionary)
    )
    built = assemble(list(rows(analyser)))
    card = json.dumps({"sources": CREDITS, "rules": analyser.pack}, ensure_ascii=False)
    built.save(lexicon_path(GREEK), card)
    print(f"{lexicon_path(GREEK)}: {len(built.key):,} rows, {len(built.weight):,} patterns")
