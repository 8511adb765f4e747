"""The headline that a page's metadata states, less the names of its site and section."""

import re

from onoma.archives.page.headlines import is_furniture
from onoma.archives.page.labels import BAR, DASH, UNSPACED, bare, title_parts
from onoma.archives.page.metadata import Metadata

_FEWEST_WORDS, _LONGEST_NAME = 3, 5
_DOMAIN = re.compile(r"\w\.(?:gr|cy|com|net|org|es|pt|br|de)\b", re.IGNORECASE)
_HOST = re.compile(r"//(?:www\d?\.|m\.)?([^./]+)")
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_BAR, _DASH = re.compile(BAR), re.compile(f"({DASH})")
_MARKUP = re.compile(r"(?:\s*</?(?:b|i|em|strong|br|span)\b[^<>]*>)+\s*", re.IGNORECASE)


def stated_headline(metadata: Metadata) -> str | None:
    """The headline of a page whose scripts would print it. `<title>` says too little for that."""
    titles = [without_site(stated, metadata) for stated in metadata.headlines]
    titles = [title for title in titles if title and not is_furniture(title, metadata)]
    if not titles:
        return None
    # A section may hang on by a bare dash, which only a statement without it shows.
    rests = {title: titles[0].removeprefix(title) for title in titles}
    return next((t for t, rest in rests.items() if rest[:1] == "-" and is_short(rest)), titles[0])


def without_site(stated: str, metadata: Metadata) -> str:
    """`stated` less the names of the site and its sections. Any other dash is the headline's."""

    def rank(part: str) -> tuple[bool, int]:
        return not _names_site(part, metadata), len(part)

    stated = _MARKUP.sub(" ", stated).strip()
    if len(pieces := _BAR.split(stated)) > 1:
        stated = max(map(str.strip, pieces), key=rank)
    if len(pieces := _DASH.split(stated)) == 1:
        return stated
    parts = [part.strip() for part in pieces[::2]]  # the dashes lie between them
    first = last = parts.index(max(parts, key=rank))
    named = [at != first and _is_site(part, metadata) for at, part in enumerate(parts)]
    if not any(named):
        return stated
    own = [
        not (site or is_short(part) or is_furniture(part, metadata))
        for site, part in zip(named, parts, strict=True)
    ]
    while first and own[first - 1]:
        first -= 1
    while last + 1 < len(parts) and own[last + 1]:
        last += 1
    return "".join(pieces[2 * first : 2 * last + 1]).strip()


def is_short(title: str) -> bool:
    return len(_WORD.findall(title)) < _FEWEST_WORDS


def _names_site(part: str, metadata: Metadata) -> bool:
    """Whether `part` is the site's stated name, a part of that, or its domain."""
    names = (*title_parts(metadata.site_name), *_HOST.findall(metadata.canonical)[:1])
    return bare(part) in map(bare, names) or (" " not in part and bool(_DOMAIN.search(part)))


def _is_site(part: str, metadata: Metadata) -> bool:
    """Whether `part`, which stands beside a headline, is a name of the site.

    `<title>` ends in that name, or else in the headline's last part.
    """
    if _names_site(part, metadata) or _DOMAIN.search(part):
        return True
    if part not in title_parts(metadata.window_title)[-1:]:
        return False
    if not (site := bare(metadata.site_name)):
        return len(_WORD.findall(part)) <= _LONGEST_NAME
    return is_short(part) or site in bare(part) or bare(part) in site
