"""The headline that a page's metadata states, less the names of its site and section."""

import re

from onoma.archives.page.headlines import is_furniture
from onoma.archives.page.labels import BAR, DASH, UNSPACED, bare, title_parts
from onoma.archives.page.metadata import Metadata

_FEWEST_WORDS, _LONGEST_NAME = 3, 5
_DOMAIN = re.compile(r"\w\.(?:gr|cy|com|net|org|es|pt|br|de)\b", re.IGNORECASE)
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_BAR, _DASH = re.compile(BAR), re.compile(f"({DASH})")
_MARKUP = re.compile(r"</?(?:b|i|em|strong|span)\b[^<>]*>|(<br\b[^<>]*>)", re.IGNORECASE)


def stated_headline(metadata: Metadata) -> str | None:
    """The headline of a page whose scripts would print it. `<title>` says too little for that."""
    statements = [stated for stated in metadata.headlines if stated != metadata.site_name]
    titles = [without_site(stated, metadata) for stated in statements]
    titles = [title for title in titles if title and not is_furniture(title, metadata)]
    if not titles or titles[0] in statements:
        return next(iter(titles), None)
    # A section may hang on by a bare dash before the site's name, if another statement lacks it.
    head, _, section = titles[0].rpartition("-")
    return head if head in titles and section.isalpha() else titles[0]


def without_site(stated: str, metadata: Metadata) -> str:
    """`stated` less the names of the site and its sections. Any other dash is the headline's."""

    def rank(part: str) -> tuple[bool, int]:
        return not _names_site(part, stated, metadata), len(part)

    stated = " ".join(_MARKUP.sub(lambda tag: " " if tag[1] else "", stated).split())
    if len(pieces := _BAR.split(stated)) > 1:
        stated = max(map(str.strip, pieces), key=rank)
    if len(pieces := _DASH.split(stated)) == 1:
        return stated
    parts = [part.strip() for part in pieces[::2]]  # the dashes lie between them
    first = last = parts.index(max(parts, key=rank))
    named = [at != first and _is_site(part, stated, metadata) for at, part in enumerate(parts)]
    if not any(named):
        return stated
    own = [not site and _goes_on(part) for site, part in zip(named, parts, strict=True)]
    while first and (own[first - 1] or (parts[first][:1].islower() and not named[first - 1])):
        first -= 1
    while last + 1 < len(parts) and own[last + 1]:
        last += 1
    return "".join(pieces[2 * first : 2 * last + 1]).strip()


def is_short(title: str) -> bool:
    return len(_WORD.findall(title)) < _FEWEST_WORDS


def _goes_on(part: str) -> bool:
    """Whether `part` reads as more of a headline, and not as a section or a date."""
    words = [word for word in _WORD.findall(part) if not word[0].isdigit()]
    return len(words) >= _LONGEST_NAME or (part[:1].islower() and not is_short(part))


def _names_site(part: str, stated: str, metadata: Metadata) -> bool:
    """Whether `part` of `stated` is the site's stated name, or a domain."""
    site = metadata.site_name
    names = title_parts(site) if site in stated else [site]
    return bare(part) in map(bare, names) or (" " not in part and bool(_DOMAIN.search(part)))


def _is_site(part: str, stated: str, metadata: Metadata) -> bool:
    """Whether `part`, which stands beside the headline in `stated`, is a name of the site.

    `<title>` ends in that name, or else in the headline's last part.
    """
    if _names_site(part, stated, metadata) or _DOMAIN.search(part):
        return True
    if part not in title_parts(metadata.window_title)[-1:]:
        return False
    if not (site := bare(metadata.site_name)) or _DOMAIN.search(metadata.site_name):
        return len(_WORD.findall(part)) <= _LONGEST_NAME
    return is_short(part) or site in bare(part) or bare(part) in site
