"""A page's own URL."""

import re
from urllib.parse import urljoin

import numpy as np

from onoma.archives.page.layout import Layout
from onoma.archives.page.vocabulary import HINT

# A web archive serves a page at its own address, then the time of capture, then the page's.
_REPLAY = re.compile(r"^[^?#]*?/\d{14}(?:[a-z]{2}_)?/(?:(https?):/+|(?=[\w-]+(?:\.[\w-]+)+/))")
# Some templates name the front page as the canonical URL of every article.
_NAMES_A_PAGE = re.compile(r"https?://[^/?#]*+/*+(?:[^?#]|\?[^#])", re.IGNORECASE)
_IN_TOOLBAR = re.compile(r'id="wmtbURL" value="([^"]+)"|__wm\.wombat\("([^"]+)"')


def original(url: str) -> str:
    """`url` without a web archive's prefix.

    >>> original("https://archive.example/web/20190401120000/https://a.example/x")
    'https://a.example/x'
    """
    replay = _REPLAY.match(url)
    return f"{replay[1] or 'http'}://{url[replay.end() :]}" if replay else url


def own_url(layout: Layout, canonical: str, fetched_from: str | None) -> str | None:
    """The `canonical` URL, made absolute; failing that, the one the page came from."""
    if not fetched_from and _NAMES_A_PAGE.match(whole := original(canonical)):
        return whole
    if not fetched_from and np.bitwise_or.reduce(layout.tags["hints"]) & HINT["wayback"]:
        shown = _IN_TOOLBAR.search(layout.markup)
        fetched_from = shown and (shown[1] or shown[2]).replace("&amp;", "&")
    fetched_from = fetched_from and original(fetched_from)
    if not canonical:
        return fetched_from
    try:
        url = original(canonical)
        url = urljoin(fetched_from, url) if fetched_from else url
    except ValueError:
        return fetched_from
    return url if _NAMES_A_PAGE.match(url) else fetched_from
