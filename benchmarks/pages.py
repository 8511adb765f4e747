"""What `read_page` gets right on sites not trained on, beside trafilatura and htmldate."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, Figure, report
from benchmarks.page_scores import FOLDS, Reading, f1, is_sealed, read, scores, unseen_networks
from onoma.archives.article import Article
from onoma.archives.page import PageError, read_page
from onoma.archives.page.decoding import decode
from onoma.archives.page.layout import Layout
from onoma.archives.page.reader import read_markup
from onoma.models import load
from onoma.models.languages import Language
from onoma.models.temporal.published import publication_date
from onoma.pipelines.recipes.pages import marks
from onoma.pipelines.recipes.pages.corpus import (
    BENCHMARK,
    CORPORA,
    GREEK,
    GoldPage,
    gold_pages,
    packed_pages,
)
from onoma.pipelines.recipes.pages.invented import invent_page
from onoma.pipelines.recipes.pages.labels import in_gold
from onoma.pipelines.recipes.pages.lessons import INVENTED_PAGES, lessons
from onoma.pipelines.recipes.pages.training import STEPS

GOALS = {
    "Headline exactly right, %": (92, 97),
    "Authors exactly right, %": (78, 90),
    "Standfirsts kept, %": (80, 95),
    "Pages that lose half their body, %": (1, 0, True),
    "F1 on the phrases": (0.94, 0.96),
    "Dates right, %": (90, 95),
    "Dates wrong, %": (4, 2, True),
    "Body F1, Greek": (0.98,),
}
LABELLED_DATES = Path(__file__).with_name("page_dates.tsv")


def dates_right(with_path: bool, data: Path = DATA) -> float:
    """The percentage of the model-labelled Greek sample whose date is found."""
    pages = packed_pages(GREEK, data)
    labels = [line.split("\t") for line in LABELLED_DATES.read_text().splitlines()[1:]]
    right = 0
    for name, day in labels:
        candidates = read_page(pages[name], path=name if with_path else None).date_candidates
        right += publication_date(candidates, Language("el")) == date.fromisoformat(day)
    return 100 * right / len(labels)


def texts_by_encoding(data: Path = DATA) -> list[list[str]]:
    """For each page of `greek-encodings`, its text from each of its seven forms."""
    forms = defaultdict(list)
    for name, content in packed_pages("greek-encodings", data).items():
        forms[Path(name).name].append(read_page(content).text)
    return list(forms.values())


def invented_scores(count: int) -> dict[str, float]:
    """On invented pages that were not trained on, but are of the same make as those that were."""
    bodies, headed, bare = [], [], []
    for seed in range(INVENTED_PAGES, INVENTED_PAGES + count):
        layout, roles = marks.read_marks(invent_page(seed))
        try:
            article = read_page(layout.markup.encode())
        except PageError:
            article = Article(None, "")
        body = layout.lines(np.isin(roles, (marks.BODY, marks.SURELY_BODY)))
        bodies.append((article.body, " ".join(body)))
        if headline := layout.lines(roles == marks.HEADLINE):
            headed.append(article.title == headline[0])
        else:
            bare.append(article.title is None)
    return {
        "Body F1": f1(bodies),
        "Headline right, %": 100 * float(np.mean(headed)),
        "No headline where none is, %": 100 * float(np.mean(bare)),
    }


def peer(page: GoldPage) -> Reading:
    """trafilatura's article, with htmldate's date."""
    import htmldate
    import trafilatura

    found = trafilatura.bare_extraction(
        page.content, url=page.url, include_comments=False, with_metadata=True
    )
    if found is None:
        return Reading(page, Article(None, ""), None)
    body = (found.text or "").removeprefix(f"{found.title}\n")
    authors = tuple(found.author.split("; ")) if found.author else ()
    day = page.published and htmldate.find_date(
        trafilatura.load_html(page.content), original_date=True, url=page.url
    )
    published = date.fromisoformat(day) if day else None
    return Reading(page, Article(found.title, body, authors=authors), published)


def _accuracy(quick: bool) -> Iterator[Figure]:
    pages = [page for corpus in CORPORA for page in gold_pages(corpus, DATA)[:: 9 if quick else 1]]
    taught = lessons(pages, 100 if quick else INVENTED_PAGES)
    folds = unseen_networks(pages, taught, *((2, 300) if quick else (FOLDS, STEPS)))
    ours = [read(page, nets) for sites, nets in folds for page in pages if page.site in sites]
    for name, value in scores(ours).items():
        yield Figure(f"{name} (sites unseen)", value, "", *GOALS.get(name, ()))
    theirs = [peer(page) for page in pages]
    for column, readings in {
        "sealed sites": [one for one in ours if is_sealed(one.page)],
        "trafilatura": theirs,
        "trafilatura, sealed sites": [one for one in theirs if is_sealed(one.page)],
    }.items():
        for name, value in scores(readings).items():
            if not ("sealed" in column and name.startswith("Headline")):
                yield Figure(f"{name} ({column})", value)


def _is_cut_off(markup: str) -> bool:
    try:
        read_markup(markup)
    except PageError:
        return True
    return False


def _truncation(quick: bool) -> Iterator[Figure]:
    """Whole pages that lack their last end tags, and pages cut before their article's end."""
    chance, unended, cut = random.Random(0), [], []
    for page in (gold_pages(GREEK, DATA) + gold_pages(BENCHMARK, DATA))[:: 20 if quick else 1]:
        layout = Layout.parse(decode(page.content))
        unended.append(_is_cut_off(re.sub("(?i)</(?:body|html)>", "", layout.markup)))
        end = marks.block_spans(layout)[0][in_gold(layout, page.body)].max(initial=2)
        cut.append(_is_cut_off(layout.markup[: chance.randrange(1, end)]))
    yield Figure("Whole pages without end tags rejected", sum(unended), f"of {len(unended)}")
    yield Figure("Pages cut at random rejected", sum(cut), f"of {len(cut)}")


def measure(quick: bool) -> Iterator[Figure]:
    yield from _accuracy(quick)
    yield from _truncation(quick)
    for name, value in invented_scores(100 if quick else 2000).items():
        yield Figure(f"{name} (invented pages)", value)
    yield Figure("Greek dates right", dates_right(with_path=True), "%", 90, 98)
    yield Figure("Greek dates right, file name withheld", dates_right(False), "%", 90, 98)
    pages = texts_by_encoding()
    same = 0
    for texts in pages:
        names = {tuple((m.type, m.name) for m in found) for found in load("el").tag(texts)}
        same += len(names) == 1
    yield Figure(
        "Pages whose seven encodings give the same names", same, f"of {len(pages)}", len(pages)
    )


if __name__ == "__main__":
    report(measure)
