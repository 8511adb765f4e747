"""Words that are more than a name: «Γάλλος» is a Cretan village, but nearly always a Frenchman."""

import gzip
import json
import re
from pathlib import Path

from onoma.models.knowledge.name_index import spellings
from onoma.models.languages import Language

WORD_LISTS = {
    "hunspell/el_GR.dic": "iso8859-7",
    "dict/american-english": "utf-8",
    "dict/spanish": "utf-8",
    "dict/portuguese": "utf-8",
}


def ordinary_words(share: Path, namedays: Path) -> dict[str, set[str]]:
    """By language, the keys of its words in lower case, and of Greek first names."""
    found = {}
    for language, (path, encoding) in zip(
        ("el", "en", "es", "pt"), WORD_LISTS.items(), strict=True
    ):
        found[language] = [w for w in (share / path).read_text(encoding).split() if w.islower()]
    for file in sorted(namedays.glob("*.json.gz")):
        listed = json.dumps(json.loads(gzip.decompress(file.read_bytes())), ensure_ascii=False)
        found["el"] += re.findall(r'"([Α-ΩΆ-Ώ]\w+)"', listed)
    return {language: set(spellings(words, Language(""))) for language, words in found.items()}
