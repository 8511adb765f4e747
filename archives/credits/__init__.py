"""By-lines, signatures and agency credits in plain text. The names in them are not in the news."""

import re
from collections.abc import Iterator
from dataclasses import replace

from onoma.archives.article import Article
from onoma.archives.credits.agencies import credit_start
from onoma.archives.credits.bylines import LONGEST_LINE, read_byline, read_signature

_TOP_LINES, _LAST_LINES = 5, 4
# A page of several stories has a by-line amid its text.
_INNER_BYLINE = re.compile(rf"\n((?:Του|Της|Των|By|Por) [^\n]{{4,{LONGEST_LINE}}})(?=\n)")
_LINE = re.compile(r"\S[^\n]*")
_SHORTEST_SIGNED = 100  # characters; a shorter text that ends in a name is a caption or a list
_SENTENCE_ENDS = tuple('.!?;»”"’…)')

_Credit = tuple[int, int, tuple[str, ...]]


def with_credits(article: Article) -> Article:
    """`article` with its `credits`, and with the authors that they name if it has none."""
    body = article.body
    opening = list(_bylines(body))
    closing = list(_closing(body))
    if not opening and not closing:
        return replace(article, credits=()) if article.credits else article
    offset = len(article.title) + len(article.title_break) if article.title else 0
    ranges: list[tuple[int, int]] = []
    for start, end, _ in sorted(opening + closing):
        if not ranges or offset + start >= ranges[-1][1]:
            ranges.append((offset + start, offset + end))
    signed = [name for *_, names in sorted(opening + closing) for name in names]
    bylined = [name for *_, names in opening for name in names]
    authors = article.authors or tuple(dict.fromkeys(bylined or signed))
    return replace(article, authors=authors, credits=tuple(ranges))


def _bylines(text: str) -> Iterator[_Credit]:
    at, before = 0, ""
    for _ in range(_TOP_LINES):
        if (found := _LINE.search(text, at)) is None:
            return
        line, at = found[0].rstrip(), found.end()
        # In hard-wrapped text, a line may begin with «του» and a name in mid-sentence.
        byline = None if before and line[0].islower() else read_byline(line)
        if byline and not _goes_on(text, at):
            yield found.start() + byline.start, found.start() + len(line), byline.authors
        if before and len(line) > LONGEST_LINE:
            break
        before = line
    for found in _INNER_BYLINE.finditer(text, at):
        line = found[1].rstrip()
        is_set_off = not line.endswith(_SENTENCE_ENDS) and not _goes_on(text, found.end())
        if is_set_off and (byline := read_byline(line)):
            yield found.start(1), found.start(1) + len(line), byline.authors


def _goes_on(text: str, line_end: int) -> bool:
    """Whether the next line continues the sentence."""
    return text[line_end + 1 : line_end + 3].islower() and "@" not in text[line_end : line_end + 40]


def _closing(text: str) -> Iterator[_Credit]:
    end = len(text.rstrip())
    for _ in range(_LAST_LINES):
        start = text.rfind("\n", 0, end) + 1
        line, above = text[start:end], start
        while above and text[above - 1].isspace():
            above -= 1
        if (credit := credit_start(line)) is not None and (credit or start):
            yield start + credit, end, ()
            if credit:
                return
        elif above < _SHORTEST_SIGNED or len(line) > LONGEST_LINE:
            return
        elif "@" in line and " " not in line.strip():
            pass  # the author's address
        elif not line.startswith("*"):  # else a note on who the author is
            line = line.strip()
            is_apart = text.endswith(_SENTENCE_ENDS, 0, above)
            signature = is_apart and (read_signature(line) or read_byline(line))
            if not signature:
                return
            yield end - len(line) + signature.start, end, signature.authors
        end = above
