"""Words that are more than a name: «Γάλλος» is a Cretan village, but nearly always a Frenchman."""

import gzip
import json
import re
from pathlib import Path

from onoma.models.knowledge.name_index import spellings
from onoma.models.languages import Language

WORD_LISTS = {
    "el": ("hunspell/el_GR.dic", "iso8859-7"),
    "en": ("dict/american-english", "utf-8"),
    "es": ("dict/spanish", "utf-8"),
    "pt": ("dict/portuguese", "utf-8"),
}


def ordinary_words(share: Path, namedays: Path) -> dict[str, set[str]]:
    """By language, the keys of its words in lower case, and of Greek peoples and first names."""
    words = {
        language: (share / path).read_text(encoding).split()
        for language, (path, encoding) in WORD_LISTS.items()
    }
    found = {language: list(filter(str.islower, listed)) for language, listed in words.items()}
    # Of the Greek words with a capital, the peoples are those that have both numbers.
    endings = ("οι", "οί", "ος", "ός")
    forms = set(spellings([word for word in words["el"] if word.endswith(endings)], Language("")))
    stems = (form[:-2] for form in forms if {form[:-2] + "οι", form[:-2] + "οσ"} <= forms)
    found["el"] += [stem + ending for stem in stems for ending in ("οι", "ος")]
    for file in sorted(namedays.glob("*.json.gz")):
        listed = json.dumps(json.loads(gzip.decompress(file.read_bytes())), ensure_ascii=False)
        found["el"] += re.findall(r'"([Α-ΩΆ-Ώ]\w+)"', listed)
    return {language: set(spellings(own, Language(""))) for language, own in found.items()}
