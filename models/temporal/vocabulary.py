"""The token types of a language pack's `dates.toml`, and what each word of them means."""

import itertools
import re
from functools import cache

from onoma.models.languages import Language

_CHOICE = re.compile(r"\((.*?)\)")

Vocabulary = dict[str, dict[str, str]]
"""Type, then word or phrase as the pack spells it, then its value ("" if the type has none)."""


@cache
def vocabulary(language: Language, table: str = "words") -> Vocabulary:
    """One table of the pack, with each «Μάρτ(ης|η)» written out. Do not change it.

    The patterns in model files see only `[words]`, so a word added there changes their scores.
    """
    types: Vocabulary = {}
    for name, listed in language.data("dates").get(table, {}).items():
        by_value = {"": listed} if isinstance(listed, str) else listed
        types[name] = {word: value for value, text in by_value.items() for word in _expand(text)}
    return types


@cache
def full_vocabulary(language: Language) -> Vocabulary:
    """`[words]` and `[more_words]` together, for rules and values. Do not change it."""
    words, more = vocabulary(language), vocabulary(language, "more_words")
    return {name: words.get(name, {}) | more.get(name, {}) for name in {**words, **more}}


def _expand(listed: str) -> list[str]:
    words: list[str] = []
    for entry in listed.split(","):
        if "(" in entry:
            choices = [piece.split("|") for piece in _CHOICE.split(entry.strip())]
            words += map("".join, itertools.product(*choices))
        elif entry.strip():
            words.append(entry.strip())
    return words
