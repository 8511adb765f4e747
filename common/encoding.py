"""The one place where the bytes of a page or of any other file become text."""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import rs_chardet
import webencodings

WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_MARKED = ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"), (WIDE_MARKS, "utf-16")
_DECLARATION_BYTES = 8192
# These cannot be true of content that is no Unicode, and whose declaration could be read as ASCII.
_NEVER_TRUE = ("utf-8", "utf-16le", "utf-16be", "replacement", "x-user-defined")
_WESTERN = "windows-1252"  # what servers and editors declare when nobody has told them
# Python's codecs of these names lack the characters that Windows added, which the labels include.
_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "gbk": "gb18030", "big5": "big5hkscs"}
# A run never ends within a character of two bytes.
_WORDS = re.compile(rb"[\x80-\xff][\x40-\xff]?(?:[\x80-\xff][\x40-\xff]?|[\x40-\x7f ,.]){0,60}+")
SAMPLE_BYTES = 250  # 120 sufficed for 1,500 passages of Greek; time grows with it
# The detector rules out a code page for one byte that is undefined in it.
_UNDEFINED_IN_GREEK = b"\x81\x88\x8a\x8c\x8d\x8e\x8f\x90\x98\x9a\x9c\x9d\x9e\x9f\xaa\xd2\xff"
_STRAYS_AS_ALPHA = bytes.maketrans(_UNDEFINED_IN_GREEK, b"\xe1" * len(_UNDEFINED_IN_GREEK))
_MOST_STRAYS = 0.015  # of a sample; Cyrillic and East Asian text has twice as many, as letters
# The detector takes one Western text in fifty for Polish, Romanian, Baltic or Cyrillic.
_NOT_WESTERN = re.compile(r"[^\0-\x7f\xa0áàâãçéèêíïñóôõúüªº¡¿«»‘’“”´–—…•·°€£©]", re.I)
# It has no code page 737, whose α to θ are a third of Greek letters and rare in any other script.
_DOS_GREEK = re.compile(rb"(?<=[\x98-\xaf\xe0-\xe9])[\x98-\x9f]")
_LEAST_DOS_GREEK = 0.06  # of a sample
# The two Greek code pages differ only in Ά and the single quotes, so pages declare either and no
# detector parts them. Where those bytes stand in a word does.
_GREEK_MARKS = {
    # Ά that starts a word, but not the apostrophe of «θα ’ρθει»
    "windows-1253": re.compile(rb"\xa2(?<![\w\xc1-\xfe].)(?<![\xe8\xed]\xe1 .)[\xc1-\xfe]"),
    # Ά before a letter; an apostrophe after a small one
    "iso-8859-7": re.compile(rb"\xb6[\xc1-\xfe]|\xa2(?<=[a-z\xdc-\xfe].)"),
}
_MOST_MARKS = 200  # of each byte; more would not change the vote


def decode(
    content: bytes, stated: str | None = None, served: str | None = None, page: bytes = b""
) -> tuple[str, str]:
    """`content` as text, and its encoding. A byte that has no meaning there becomes U+FFFD.

    What is not Unicode is read as the user has `stated`. Failing that, the charset that it was
    `served` with counts, then its own declaration or that of the `page` that it is from,
    and then detection.

    >>> decode("Άρτα".encode("cp1253"), served="iso-8859-7")
    ('Άρτα', 'windows-1253')
    """
    try:
        return content.decode().removeprefix("\ufeff"), "utf-8-sig"
    except UnicodeDecodeError as error:
        opens_as_utf8 = not content[: error.start].isascii()
    # Sites clip teasers in the middle of a letter. One such byte must not cost the whole page.
    sample = _sample(content)
    if (opens_as_utf8 or _is_mostly_utf8(sample)) and _is_mostly_utf8(content):
        return content.decode("utf-8-sig", "replace"), "utf-8-sig"
    page = page or content
    marked = (name for marks, name in _MARKED if page.startswith(marks))
    encoding = next(marked, stated) or _choose(page, sample, served)
    return content.decode(encoding, "replace"), encoding


def _is_mostly_utf8(content: bytes) -> bool:
    text = content.decode("utf-8", "replace")
    return 4 * text.count("\ufffd") <= len(content) - len(text)


def _sample(content: bytes) -> bytes:
    """Words that are not ASCII, from the middle on and round again.

    Running text tells more than the capitals of a menu, and is likeliest in the middle.
    """
    start = content.find(b" ", len(content) // 2) + 1
    words, size = [], 0
    for word in chain(_WORDS.finditer(content, start), _WORDS.finditer(content, 0, start)):
        words.append(word[0])
        if (size := size + len(word[0])) >= SAMPLE_BYTES:
            break
    return b" ".join(words)


def _choose(content: bytes, sample: bytes, served: str | None) -> str:
    names = [name for name in map(_name, (served or "", _declared(content))) if name]
    encoding = min(names, key=_WESTERN.__eq__) if names else _detect(sample)
    if encoding not in _GREEK_MARKS:
        return encoding
    places = [*_places(content, 0xA2), *_places(content, 0xB6)]
    votes = {
        name: sum(bool(mark.match(content, at)) for at in places)
        for name, mark in _GREEK_MARKS.items()
    }
    return max(votes, key=lambda name: (votes[name], bool(names) and name == encoding))


def _declared(content: bytes) -> str:
    head = content[:_DECLARATION_BYTES].lower()
    if b"charset" not in head and b"encoding" not in head:
        return ""
    from bs4.dammit import EncodingDetector  # 60 ms, which most runs never need

    head = b" ".join(head.split()).replace(b" = ", b"=").replace(b'=" ', b'="')
    return EncodingDetector.find_declared_encoding(head, True, search_entire_document=True) or ""


def _places(content: bytes, byte: int) -> Iterator[int]:
    at = -1
    for _ in range(_MOST_MARKS):
        if (at := content.find(byte, at + 1)) < 0:
            return
        yield at


@lru_cache(64)
def _name(label: str) -> str | None:
    """The name, which Python knows too, of the encoding that a page means by `label`."""
    known = webencodings.lookup(label)
    if known is None:
        return label if re.fullmatch(r"(?i)(?:cp|ibm)(?:437|737|850|869)", label) else None
    if known.name in _NEVER_TRUE:
        return None
    is_common = known.name == _WESTERN or known.name in _GREEK_MARKS
    return str(known.name if is_common else _CODECS.get(known.name, known.codec_info.name))


def detect(content: bytes) -> str:
    """The likeliest encoding of `content`, from a sample of its words that are not ASCII."""
    return _detect(_sample(content))


def _detect(sample: bytes) -> str:
    strays = len(sample) - len(sample.translate(None, _UNDEFINED_IN_GREEK))
    is_few = strays <= 1 + _MOST_STRAYS * len(sample)
    if not is_few and len(_DOS_GREEK.findall(sample)) >= _LEAST_DOS_GREEK * len(sample):
        return "cp737"
    mended = sample.translate(_STRAYS_AS_ALPHA if is_few else None)
    name = _name(rs_chardet.detect_rs_enc_name(mended)) or _WESTERN
    if name not in _GREEK_MARKS and not _NOT_WESTERN.search(sample.decode(_WESTERN, "replace")):
        return _WESTERN
    # KOI8's small letters have the bytes of Greek capitals, but for its common «р».
    return "windows-1253" if name == "koi8-u" and b"\xd2" not in sample else name
