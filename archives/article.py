"""What is read from one page or row."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Article:
    """A headline, a body and what the source says about them."""

    title: str | None
    body: str
    """A line a paragraph, without the headline."""
    url: str | None = None
    """The canonical URL, if the source states one."""
    language: str | None = None
    """The language that the source declares. A hint: pages often declare it wrongly."""
    date_candidates: tuple[str, ...] = ()
    """Strings that may hold the publication date, likeliest first."""
    title_break: str = "\n"
    """What stands between title and body. A row's own text may have CR LF there."""
    authors: tuple[str, ...] = ()
    """One name each, in the case and grammatical form that the source prints, with no "By".

    A Greek name keeps the article that governs it, which shows its case and gender: «Του », «Της »
    or «Των » before a genitive, «τον », «την » or «τους » before an accusative.
    `models.bylines.author_names` gives the names as they are stored.
    """
    section: str | None = None
    pages: tuple[int, ...] = ()
    """The pages of a scanned issue that it stands on, from 1."""
    ocr_confidence: float | None = None
    """The mean over its words, from 0 to 1, if the scan states any."""
    credits: tuple[tuple[int, int], ...] = ()
    """The starts and ends in `text` of by-lines, signatures and closing agency credits."""
    is_notice: bool = False
    """Whether the page holds no article, but only a message such as "not found" or a paywall."""
    is_index: bool = False
    """Whether it is a front or index page, whose text is teasers of other pages."""

    @property
    def text(self) -> str:
        """The stored text: the title first, a line a paragraph."""
        return self.title_break.join(part for part in (self.title, self.body) if part)
