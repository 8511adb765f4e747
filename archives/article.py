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
    """One name each, in the case and grammatical form that the source prints, with no "By"."""
    section: str | None = None
    pages: tuple[int, ...] = ()
    """The pages of a scanned issue that it stands on, from 1."""
    ocr_confidence: float | None = None
    """The mean over its words, from 0 to 1, if the scan states any."""

    @property
    def text(self) -> str:
        """The stored text: the title first, a line a paragraph."""
        return self.title_break.join(part for part in (self.title, self.body) if part)
