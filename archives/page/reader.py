"""From markup to an article."""

from collections.abc import Sequence
from datetime import datetime

from onoma.archives.article import Article
from onoma.archives.credits import with_credits
from onoma.archives.page.classifier import Network, shipped_networks
from onoma.archives.page.dates import date_candidates
from onoma.archives.page.errors import PageError
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.notices import is_notice, without_offer
from onoma.archives.page.printed_dates import is_date_line
from onoma.archives.page.selection import Selection
from onoma.archives.page.selectors import Selectors
from onoma.archives.page.story import Story, stated_title
from onoma.archives.page.truncation import sign_of_cut

_LONGEST_DATE_LINE = 80


def read_markup(
    markup: str,
    url: str | None = None,
    path: str | None = None,
    selectors: Selectors | None = None,
    crawled: datetime | None = None,
    networks: Sequence[Network] = (),
) -> Article:
    """`read_page` for decoded text. `networks` stand in for the shipped ones, to score them."""
    networks = networks or shipped_networks()
    layout = Layout.parse(markup)
    metadata = Metadata.read(layout)
    story = Story.find(layout, metadata, networks)
    if sign := sign_of_cut(layout, story):
        raise PageError("cut_off", f"the page is cut off: it ends {sign}")

    selected = Selection.of(layout, selectors) if selectors else Selection()
    if selected.remainder:
        layout = selected.remainder
        story = Story.find(layout, metadata, networks)
    title = selected.title
    if title is None and story.headline is not None:
        title = layout.lines([story.headline])[0]
    lines = [line for line in selected.body or _body(layout, story) if line != title]
    body = "\n".join(lines)
    if not body and not title:
        raise PageError("no_text", "the page has no text, or nothing but links")
    if title is None:
        title = stated_title(metadata, body)
        body = body.removeprefix(f"{title}\n")
    canonical = metadata.url(url)
    urls = [address for address in (canonical, url) if address]
    dates = selected.dates + date_candidates(layout, metadata, story, urls, path, crawled)
    article = Article(
        title=title,
        body=body,
        url=canonical,
        language=metadata.language or None,
        date_candidates=tuple(dict.fromkeys(dates)),
        is_notice=is_notice(title, lines),
    )
    return with_credits(article)


def _body(layout: Layout, story: Story) -> list[str]:
    """The story's paragraphs, less a line at the top that only dates it."""
    lines = layout.lines(story.body)
    is_dated = len(lines) > 1 and len(lines[0]) <= _LONGEST_DATE_LINE and is_date_line(lines[0])
    return without_offer(lines[is_dated:])
