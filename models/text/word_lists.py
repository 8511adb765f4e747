"""The word lists of a language pack's `text.toml`."""

from functools import cache

from onoma.models.languages import Language


@cache
def word_list(language: Language, name: str) -> frozenset[str]:
    """The words of one list; a language with no pack has none."""
    return frozenset(language.data("text").get(name, "").split())
