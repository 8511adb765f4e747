"""Scores of articles against the right answers for their pages, on sites not trained on."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from onoma.archives.article import Article
from onoma.archives.page import PageError
from onoma.archives.page.classifier import Network
from onoma.archives.page.decoding import decode
from onoma.archives.page.reader import read_markup
from onoma.models.languages import Language
from onoma.models.temporal.published import publication_date
from onoma.pipelines.recipes.pages.corpus import BENCHMARK, GREEK, MANY_SITES, PUBLISHERS, GoldPage
from onoma.pipelines.recipes.pages.labels import shingles, words
from onoma.pipelines.recipes.pages.lessons import Lesson
from onoma.pipelines.recipes.pages.training import STEPS, train

FOLDS = 5
_PACKS = ("el", "en", "es", "pt")
_QUOTES = str.maketrans(dict.fromkeys("\"'‘’‚“”„«»\u200b\xad"))


class Reading(NamedTuple):
    """What a reader made of a page."""

    page: GoldPage
    article: Article
    published: date | None


def is_sealed(page: GoldPage) -> bool:
    """Whether the page is of the eighth of the sites that no rule was tuned on.

    Their wrong headlines have been read, so for headlines they are not sealed.
    """
    return page.corpus != GREEK and zlib.crc32(page.site.encode()) % 8 == 0


def read(page: GoldPage, networks: Sequence[Network] = ()) -> Reading:
    """A page that is rejected, skipped or taken for a notice gives nothing."""
    try:
        article = read_markup(decode(page.content), page.url, networks=networks)
    except PageError:
        article = Article(None, "")
    if article.is_index or article.is_notice:
        article = Article(None, "")
    language = Language(article.language) if article.language in _PACKS else None
    return Reading(page, article, publication_date(article.date_candidates, language))


def unseen_networks(
    pages: Sequence[GoldPage], lessons: Sequence[Lesson], folds: int = FOLDS, steps: int = STEPS
) -> Iterator[tuple[set[str], Sequence[Network]]]:
    """For each fold its sites, and networks that were trained without them."""
    greek = {page.site for page in pages if page.corpus == GREEK}
    sites = sorted({page.site for page in pages}, key=lambda site: (site in greek, site))
    for fold in range(folds):
        unseen = set(sites[fold::folds])
        yield unseen, train([lesson for lesson in lessons if lesson.site not in unseen], steps)


def precision_and_recall(found: str, gold: str) -> tuple[float, float]:
    """Over 4-word shingles, as in the benchmark's own scorer. NaN where there are none."""
    ours, theirs = Counter(shingles(words(found))), Counter(shingles(words(gold)))
    shared = (ours & theirs).total()
    return shared / ours.total() if ours else np.nan, shared / theirs.total() if theirs else np.nan


def f1(pairs: Iterable[tuple[str, str]]) -> float:
    """The F1 of the mean precision and the mean recall of (found, gold) texts."""
    precision, recall = np.nanmean([precision_and_recall(*pair) for pair in pairs], axis=0)
    return float(2 * precision * recall / (precision + recall))


def body_f1(readings: Iterable[Reading]) -> float:
    """The Greek gold text includes the headline; the benchmark's does not."""
    return f1(
        (found.text, f"{page.title}\n{page.body}")
        if page.corpus == GREEK
        else (found.body, page.body)
        for page, found, _ in readings
    )


def phrase_f1(readings: Iterable[Reading]) -> float:
    """Over the phrases that an article comes with and without, as trafilatura scores itself."""
    right = missed = wrong = 0
    for page, found, _ in readings:
        text = " ".join(found.text.split())
        kept = sum(" ".join(phrase.split()) in text for phrase in page.present)
        right, missed = right + kept, missed + len(page.present) - kept
        wrong += sum(" ".join(phrase.split()) in text for phrase in page.absent)
    return 2 * right / (2 * right + missed + wrong)


def _percent(outcomes: Iterable[bool]) -> float:
    return 100 * float(np.mean(list(outcomes)))


def _has_headline(reading: Reading, table: dict[int, None]) -> bool:
    found, gold = reading.article.title or "", reading.page.title
    return found.translate(table).split() == gold.translate(table).split()


def scores(readings: Sequence[Reading]) -> dict[str, float]:
    """Every figure that these pages have answers for."""
    of = {
        corpus: [reading for reading in readings if reading.page.corpus == corpus]
        for corpus in (GREEK, BENCHMARK, PUBLISHERS, MANY_SITES)
    }
    news, dated = of[PUBLISHERS], [one for one in of[MANY_SITES] if one.page.published]
    found = {
        "Headline exactly right, %": _percent(_has_headline(one, {}) for one in news),
        "Headline right but for quotes, %": _percent(_has_headline(one, _QUOTES) for one in news),
        "Authors exactly right, %": _percent(
            set(found.authors) == set(page.authors) for page, found, _ in news
        ),
        "Standfirsts kept, %": _percent(
            precision_and_recall(found.text, page.standfirst)[1] >= 0.8
            for page, found, _ in news
            if page.standfirst
        ),
        "Pages that lose half their body, %": _percent(
            precision_and_recall(found.text, page.body)[1] < 0.5
            for page, found, _ in news
            if page.body
        ),
        "Dates right, publishers, %": _percent(
            day == page.published for page, _, day in news if page.published
        ),
        "F1 on the phrases": phrase_f1(of[MANY_SITES]),
        "Dates right, %": _percent(day == page.published for page, _, day in dated),
        "Dates wrong, %": _percent(day not in (None, page.published) for page, _, day in dated),
        "Body F1, benchmark": body_f1(of[BENCHMARK]),
    }
    if greek := of[GREEK]:
        sites = {one.page.site for one in greek}
        found["Body F1, Greek"] = body_f1(greek)
        found["Body F1, the worst Greek site"] = min(
            body_f1(one for one in greek if one.page.site == site) for site in sites
        )
        found["Greek headline exactly right, %"] = _percent(_has_headline(one, {}) for one in greek)
    return found
