"""The names of sections, menus and datelines, and the parts of a page's `<title>`."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from onoma.archives.credits.names import fold

LONGEST_LABEL = 30
UNSPACED = "\u3040-\u9fff"
"""The letters of Chinese and Japanese, whose words no space divides."""
BAR = "[|｜│丨]|(?<![ㄱ-ㅣ])ㅣ"  # Korean sites type a lone vowel for it
DASH = " [-–—:·•»›>/*]+ |::|--"
_TITLE_SEPARATOR = re.compile(f"{DASH}|{BAR}")
_NO_LETTERS = re.compile(r"[\W_]+")


def bare(text: str) -> str:
    """The letters and digits of `text`, by which two printings of it are compared."""
    return _NO_LETTERS.sub("", text).casefold()


_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
LABELS: dict[str, list[str]] = {
    kind: [label.strip() for label in text.split(",")] for kind, text in _LISTS.items()
}
_KINDS = {bare(fold(label)): kind for kind, labels in LABELS.items() for label in labels}


@lru_cache(4096)  # a site prints the same few on every page
def label_kind(line: str) -> str | None:
    """The list in `labels.toml` that holds `line`, if one does.

    >>> label_kind("ΒΡΥΞΕΛΛΕΣ,"), label_kind("Oικονομία")
    ('datelines', 'sections')
    """
    return _KINDS.get(bare(fold(line))) if len(line) <= LONGEST_LABEL else None


def title_parts(title: str) -> list[str]:
    """What the separators of a `<title>` divide."""
    return [part for piece in _TITLE_SEPARATOR.split(title) if (part := piece.strip())]
