"""By-lines, signatures and agency credits in plain text. The names in them are not in the news."""

import re
from collections.abc import Iterator
from dataclasses import replace

from onoma.archives.article import Article
from onoma.archives.credits.agencies import credit_start
from onoma.archives.credits.bylines import LONGEST_LINE, joined, read_byline, read_signature
from onoma.archives.credits.letters import letter_signature

_TOP_LINES, _LAST_LINES = 5, 4
# A page of several stories has by-lines and agencies amid its text.
_INNER_BYLINE = re.compile(rf"\n((?:Του|Tου|Της|Tης|Των|By|Por) [^\n]{{4,{LONGEST_LINE}}})(?=\n)")
_INNER_BRACKET = re.compile(r"\)\.?(?=\r?\n)")
_CAPITALS = r"(?:[A-ZΆ-Ϋ]{1,4}\. ?|[A-ZΆ-Ϋ]{3,} ){1,2}[A-ZΆ-Ϋ]{3,}"
# A name in capitals is set off even where it shares a paragraph's line.
_RUN_IN = re.compile(
    r"(?:[Ά-Ϋ][Ά-Ϋ. ]{2,25},? )?[τΤT](?:ου|ης) (?:(?:\w+ ){1,2}μας )?"
    rf"{_CAPITALS}\.?(?= [«A-ZΆ-Ϋ] ?[ά-ώ])"
)
_AUTHOR_NOTE = re.compile(
    rf"\* ?[ΟOΗH] (?:κ\. |κα )?({_CAPITALS}|(?:[Ά-Ϋ][\w.-]+ ?){{2,3}}) είναι "
)
_RUN_ON = re.compile(rf"(?<=[ά-ώ»][.!;] )(?:{_CAPITALS}|(?:[A-ZΆ-Ϋ]{{1,2}}\. ?){{2,3}})$")
_PLACE_AND_DATE = re.compile(r"[^\d,]{3,25}, \d\d?\W.{1,12}\W\d{2,4}")
_NOTES = ("*", "Υ.Γ", "ΥΓ.", "ΥΓ:", "Y.Γ", "P.S.", "Σ.Σ.:", "ΣΣ:")
_PHOTOS = re.compile(r"φωτ(?:ο|ογραφ[ιί](?:α|ες))?\.? ?: ?(.{5,60})", re.IGNORECASE)
_LINE = re.compile(r"\S[^\n]*")
_LONGEST_NAME = 60
_SHORTEST_SIGNED = 100  # characters; a shorter text that ends in a name is a caption or a list
_SENTENCE_ENDS = tuple('.!?;»”"’…)')

_Credit = tuple[int, int, tuple[str, ...]]


def with_credits(article: Article) -> Article:
    """`article` with its `credits`, and with the authors that they name if it has none."""
    body = article.body
    opening = list(_bylines(body))
    signature = letter_signature(body)
    closing = [*_inner_agencies(body), *([signature] if signature else _closing(body))]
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
        end = found.start() + len(line)
        below = _LINE.search(text, at) if len(line) <= LONGEST_LINE else None
        while below and (whole := joined(line, below[0].rstrip())):
            line, at, end = whole, below.end(), below.start() + len(below[0].rstrip())
            below = _LINE.search(text, at) if len(line) <= LONGEST_LINE else None
        if at == found.end() and (run_in := _RUN_IN.match(line)):
            line, end = run_in[0], found.start() + run_in.end()
        # In hard-wrapped text, a line may begin with «του» and a name in mid-sentence.
        if len(line) <= LONGEST_LINE and not (before and line[0].islower()):
            byline = read_byline(line)
            if byline and not _goes_on(text, at):
                yield found.start() + byline.start, end, byline.authors
            elif (photos := _PHOTOS.fullmatch(line)) and read_signature(photos[1]):
                yield found.start(), end, ()
        elif before and len(line) > LONGEST_LINE:
            break
        before = line
    for found in _INNER_BYLINE.finditer(text, at):
        line = found[1].rstrip()
        is_set_off = not line.endswith(_SENTENCE_ENDS) and not _goes_on(text, found.end())
        if is_set_off and (byline := read_byline(line)):
            yield found.start(1), found.start(1) + len(line), byline.authors


def _inner_agencies(text: str) -> Iterator[_Credit]:
    for found in _INNER_BRACKET.finditer(text):
        start = max(0, found.end() - LONGEST_LINE)
        start += text[start : found.end()].rfind("\n") + 1
        line = text[start : found.end()]
        before = line.rpartition("(")[0].rstrip()
        is_apart = not before or before.endswith(_SENTENCE_ENDS)
        if is_apart and (credit := credit_start(line)) is not None:
            yield start + credit, found.end(), ()


def _goes_on(text: str, line_end: int) -> bool:
    """Whether the next line continues the sentence."""
    return text[line_end + 1 : line_end + 3].islower() and "@" not in text[line_end : line_end + 40]


def signers(text: str) -> tuple[str, ...]:
    """The names with which `text` is signed."""
    letter = letter_signature(text)
    return tuple(name for *_, names in ([letter] if letter else _closing(text)) for name in names)


def _closing(text: str) -> Iterator[_Credit]:
    end, below = len(text.rstrip()), list[tuple[int, str]]()
    for _ in range(_LAST_LINES):
        start = text.rfind("\n", 0, end) + 1
        line, above = text[start:end], start
        while above and text[above - 1].isspace():
            above -= 1
        may_sign = above >= _SHORTEST_SIGNED and len(line) <= LONGEST_LINE
        if (credit := credit_start(line)) is not None and (credit or start):
            yield start + credit, end, ()
            if credit:
                return
        elif above >= _SHORTEST_SIGNED and (
            line.startswith(_NOTES) or ("@" in line and " " not in line.strip())
        ):
            # A postscript, a note on who the author is, or an address.
            if note := _AUTHOR_NOTE.match(line):
                yield start + note.start(1), start + note.end(1), ()
        elif may_sign and _ends_paragraph(text, above, line):
            if not (signed := list(_signatures([(end, line.strip()), *below]))):
                break
            yield from signed
            below = []
        elif may_sign and len(line) <= _LONGEST_NAME and not line.endswith(_SENTENCE_ENDS):
            below.insert(0, (end, line.strip()))
        else:
            break
        if not above:
            return
        end = above
    yield from _run_on(text, start, end)


def _ends_paragraph(text: str, end: int, below: str) -> bool:
    """Whether prose stops at `end`. Above a line in capitals, it may lack its stop."""
    return text.endswith(_SENTENCE_ENDS, 0, end) or (
        below.isupper() and text[end - 1] != ":" and "\n" not in text[end - _SHORTEST_SIGNED : end]
    )


def _signatures(lines: list[tuple[int, str]]) -> Iterator[_Credit]:
    """Of the short `lines` under the last sentence, each after where it ends.

    A place and date may come first, and the writer's job and town last. Names that are not in
    capitals are a list if there are several, or if figures follow.
    """
    lines = lines[len(lines) > 1 and bool(_PLACE_AND_DATE.fullmatch(lines[0][1])) :]
    listed = (read_signature(line) or re.search(r"[\d:]", line) for _, line in lines[1:])
    for end, line in lines:
        signature = read_signature(line) or read_byline(line)
        if not signature or (not line.isupper() and any(listed)):
            return
        yield end - len(line) + signature.start, end, signature.authors


def _run_on(text: str, start: int, end: int) -> Iterator[_Credit]:
    """A signature in capitals after the last sentence of the line from `start` to `end`."""
    if end >= _SHORTEST_SIGNED and text[end - 2 : end].isupper():
        found = _RUN_ON.search(text, max(start, end - _LONGEST_NAME), end)
        if found and (signature := read_signature(found[0])):
            yield found.start(), end, signature.authors
