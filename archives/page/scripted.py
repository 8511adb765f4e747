"""The body of a page that a script would print, from the data that the page carries for it."""

import json
import re
from collections.abc import Iterator

from onoma.archives.page.layout import Layout
from onoma.archives.page.vocabulary import TAG

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_PARAGRAPH = re.compile(r"(?:<|\\u003[cC])p\b")
_STEM = re.compile(r"\b(?:[\u3040-\ud7a3]{2}|[^\W\d_]{5})")  # East Asian words are short
_FEWEST_PARAGRAPHS, _FEWEST_STEMS = 2, 2


def scripted_body(layout: Layout, headline: str) -> str:
    """The HTML that has most of the words of `headline`, among the strings of the page's scripts.

    Others hold consent forms and other articles, so one with under half of them is no body.
    """
    stems = set(_STEM.findall(headline.lower()))
    found = (
        (len(stems.intersection(_STEM.findall(markup.lower()))), markup)
        for markup in _markup_strings(layout)
    )
    shared, markup = max(found, default=(0, ""))
    return markup if 2 * shared >= max(len(stems), 2 * _FEWEST_STEMS) else ""


def _markup_strings(layout: Layout) -> Iterator[str]:
    """The JSON strings in the page's scripts that are HTML of several paragraphs."""
    scripts = layout.tags[layout.tags["name"] == TAG["script"]]
    for start, end in scripts[["end", "resume"]].tolist():
        for string in _STRING.findall(layout.source(start, end)):
            if len(_PARAGRAPH.findall(string)) < _FEWEST_PARAGRAPHS:
                continue
            try:
                markup = json.loads(string)
                markup.encode()
            except ValueError:  # It is no JSON, or has half of a surrogate pair.
                continue
            if markup.lstrip().startswith("<"):  # JSON within JSON only holds the article.
                yield markup
