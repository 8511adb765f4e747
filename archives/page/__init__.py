"""The bytes of one HTML page in, its article out. docs/pages.md describes the method."""

from datetime import datetime

from onoma.archives.article import Article
from onoma.archives.errors import PageError
from onoma.archives.page.selectors import Selectors
from onoma.archives.turns import in_turns

__all__ = ["PageError", "Selectors", "read_page"]


def read_page(
    content: bytes,
    url: str | None = None,
    path: str | None = None,
    charset: str | None = None,
    selectors: Selectors | None = None,
    crawled: datetime | None = None,
) -> Article:
    """The article of a page, or `PageError` if the page must be rejected.

    `url`, `charset` and `crawled` are those of the HTTP exchange, if there was one. `url` and
    `path` may hold the publication date; `crawled` tells it from a clock on the page.

    >>> read_page("<h1>Σεισμός στην Πάτρα</h1><p>Ζημιές δεν αναφέρθηκαν.".encode()).title
    'Σεισμός στην Πάτρα'
    """
    from onoma.archives.page.layout import Layout  # Numba is slow to import
    from onoma.archives.page.reader import read_in_steps

    layout = Layout.read(content, charset)
    return in_turns([read_in_steps(layout, url, path, selectors, crawled)])[0]
