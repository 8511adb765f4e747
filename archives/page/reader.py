"""From markup to an article."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from onoma.archives.article import Article
from onoma.archives.credits import with_credits
from onoma.archives.errors import PageError
from onoma.archives.page.addresses import own_url
from onoma.archives.page.authors import find_authors, listed
from onoma.archives.page.classifier import Network, classify, shipped_networks
from onoma.archives.page.dates import date_candidates
from onoma.archives.page.index_pages import is_index
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.notices import is_notice
from onoma.archives.page.paragraphs import is_only_a_label, paragraphs
from onoma.archives.page.sections import find_section
from onoma.archives.page.selection import Selection
from onoma.archives.page.selectors import Selectors
from onoma.archives.page.stated_titles import stated_headline
from onoma.archives.page.story import Story
from onoma.archives.page.titles import wording
from onoma.archives.page.truncation import sign_of_cut
from onoma.archives.turns import Steps, in_turns


def read_markup(markup: str, url: str | None = None, networks: Sequence[Network] = ()) -> Article:
    """`read_page` for decoded text. `networks` stand in for the shipped ones, to score them."""
    return in_turns([read_in_steps(Layout.parse(markup), url, networks=networks)])[0]


def read_in_steps(
    layout: Layout,
    url: str | None = None,
    path: str | None = None,
    selectors: Selectors | None = None,
    crawled: datetime | None = None,
    networks: Sequence[Network] = (),
) -> Steps[Article]:
    """The reading of a page, which pauses between steps so that several can take turns."""
    networks = networks or shipped_networks()
    yield
    metadata = Metadata.read(layout)
    canonical = own_url(layout, metadata.canonical, url)
    yield
    guess = classify(layout, metadata.statements, networks)
    yield
    story = Story.find(layout, metadata, guess)
    yield
    if sign := sign_of_cut(layout, story):
        raise PageError("cut_off", f"the page is cut off: it ends {sign}")

    selected = Selection.of(layout, selectors) if selectors else Selection()
    if selected.remainder:
        layout = selected.remainder
        story = Story.find(layout, metadata, classify(layout, metadata.statements, networks))
    title, lines = selected.title, list(selected.body) or paragraphs(layout, metadata, story)
    # If `body` matches nothing either, the page is of another design, and all is detected.
    if selectors and selectors.title and (title or selected.body or not selectors.body):
        if title is None and story.headline is not None and not selected.body:
            lines.insert(0, layout.line(story.headline))  # no headline, then, but text
    elif story.headline is not None:
        title = wording(layout, metadata, story.headline)
    elif lines:
        title = stated_headline(metadata)
    lines = [line for line in lines if line != title]
    lists_others = not selected.body and is_index(layout, metadata, story, url)
    has_text = lines and (selected.body or not is_only_a_label(layout, story, lines))
    if not (has_text or title or lists_others):
        raise PageError("no_text", "the page has no text, or nothing but links and labels")
    yield
    urls = [address for address in (canonical, url) if address]
    dates = selected.dates + date_candidates(layout, metadata, story, urls, path, crawled)
    yield
    authors = listed(selected.authors) or find_authors(layout, metadata, story)
    yield
    article = Article(
        title=title,
        body="\n".join(lines),
        url=canonical,
        language=metadata.locale.partition("-")[0] or None,
        date_candidates=tuple(dict.fromkeys(dates)),
        authors=authors,
        section=selected.section or find_section(layout, metadata, story, title),
        is_notice=is_notice(title, lines),
    )
    yield
    return (
        replace(article, is_index=True)
        if lists_others and not article.is_notice
        else with_credits(article)
    )
