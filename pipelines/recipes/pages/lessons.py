"""The labelled pages that the classifier learns from: real, altered and invented."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from onoma.archives.page.classifier import Guess
from onoma.archives.page.compiled import Array
from onoma.archives.page.decoding import decode
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.pipelines.recipes.pages import marks
from onoma.pipelines.recipes.pages.corpus import GREEK, GoldPage
from onoma.pipelines.recipes.pages.invented import invent_page
from onoma.pipelines.recipes.pages.invented.modern import MISLEADING
from onoma.pipelines.recipes.pages.labels import roles_of

PAGES_A_SITE = 8  # two papers supply most of the Greek pages
INVENTED_PAGES = 8000
_INVENTED_WEIGHT, _GREEK_WEIGHT = 0.09, 2.0
_UNSEEN = re.compile(r"(?is)<(script|style|svg)\b(?![^>]*ld\+json)[^>]*>.*?</\1>")


@dataclass(frozen=True)
class Lesson:
    """A page with the right answers for the blocks that the classifier scores."""

    site: str
    guess: Guess
    answers: Array
    """(blocks, 2): whether each is of the body, and whether it is the headline."""
    costs: Array
    """(blocks, 2): of a wrong answer."""


def _lesson(site: str, layout: Layout, roles: Array, weight: float, is_headed: bool) -> Lesson:
    """`is_headed` says that the page has a headline, whether or not a role shows which it is."""
    guess = Guess(layout, Metadata.read(layout).statements)
    lengths, roles = layout.blocks["length"][guess.chosen], roles[guess.chosen]
    is_body, is_headline = np.isin(roles, (marks.BODY, marks.SURELY_BODY)), roles == marks.HEADLINE
    # Scores are means over pages, so a block counts by its share of its page's body.
    body_costs = 0.05 + 5 * np.minimum(lengths / (lengths[is_body].sum() + 200), 0.3)
    body_costs[np.isin(roles, (marks.SURELY_BODY, marks.SURELY_OTHER))] += 0.6
    body_costs[roles == marks.UNKNOWN] = 0
    headline_costs = np.full(len(roles), float(is_headline.any() or not is_headed))
    answers = np.stack([is_body, is_headline], axis=1).astype(np.float32)
    costs = np.stack([weight * body_costs, weight**0.5 * headline_costs], axis=1)
    return Lesson(site, guess, answers, costs.astype(np.float32))


def _emptied(layout: Layout, roles: Array, unwanted: Array) -> str:
    """The marked markup, without the text of the `unwanted` blocks."""
    gone = np.where(unwanted, 7, roles)
    return re.sub(
        "(?s)\x07(.*?)\x01",
        lambda text: "".join(re.findall("<[^>]*>", text[1])),
        marks.write_marks(layout, gone),
    )


def _after_first_paragraphs(layout: Layout, roles: Array, paragraphs: int) -> Array:
    is_body = np.isin(roles, (marks.BODY, marks.SURELY_BODY))
    (long_ones,) = np.nonzero(is_body & (layout.blocks["length"] > 80))
    later = np.arange(len(roles)) > long_ones[:paragraphs].max(
        initial=len(roles) * (not len(long_ones))
    )
    return np.asarray(later & (is_body | (roles == marks.UNKNOWN)))


def _aged(markup: str, site: str) -> str:
    """The page without what helps a reader today: classes, semantic tags and a telling title."""
    markup = re.sub(r"""\s(?:class|id|role|itemprop)=("[^"<]*"|'[^'<]*')""", "", markup)
    markup = re.sub(r"<(/?)(?:article|aside|nav|main|header|footer|section)\b", r"<\1div", markup)
    markup = re.sub(r"<h([1-3])\b[^>]*>", lambda h: f"<div><font size={6 - int(h[1])}><b>", markup)
    markup = re.sub(r"</h[1-3]>", "</b></font></div>", markup)
    markup = re.sub(r"<meta[^>]*>|ld\+json", "", markup)
    return re.sub(r"(?s)<title.*?</title>", f"<title>{site}</title>", markup)


def _misnamed(layout: Layout, roles: Array, chance: random.Random) -> Layout:
    """The page with a misleading class on one of the elements around its body."""
    (body,) = np.nonzero(np.isin(roles, (marks.BODY, marks.SURELY_BODY)))
    around, element = [], layout.nodes["parent"][layout.blocks["box"][body[len(body) // 2]]]
    while element:
        around.append(element)
        element = layout.nodes["parent"][element]
    at = layout.tags["end"][chance.choice(around or [0])] - 1
    name = chance.choice(MISLEADING.split("|"))
    before, after = layout.source(0, at), layout.source(at, len(layout.content))
    return Layout.parse(f'{before} id="{name}"{after}') if around else layout


def _real_lessons(page: GoldPage, chance: random.Random) -> Iterator[Lesson]:
    layout = Layout.parse(
        _UNSEEN.sub(r"<\1></\1>", re.sub("[\x01-\x07]", "", decode(page.content)))
    )
    roles = roles_of(page, layout)
    if not np.isin(roles, (marks.BODY, marks.SURELY_BODY)).any():
        return
    weight = _GREEK_WEIGHT if page.corpus == GREEK else 1
    yield _lesson(page.site, layout, roles, weight, True)
    if chance.random() < 0.4:
        misnamed = _misnamed(layout, roles, chance)
        if len(misnamed.blocks) == len(roles):
            yield _lesson(page.site, misnamed, roles, 0.4 * weight, True)
    later = _after_first_paragraphs(layout, roles, chance.randint(1, 3))
    if page.body:
        yield _lesson(
            page.site, *marks.read_marks(_emptied(layout, roles, later)), 0.5 * weight, True
        )
    if page.body or chance.random() < 0.3:
        beheaded = (roles == marks.HEADLINE) & (page.corpus == GREEK and chance.random() < 0.3)
        markup = _emptied(
            layout, roles, beheaded | (later & bool(page.body and chance.random() < 0.5))
        )
        aged = marks.read_marks(_aged(markup, page.site))
        yield _lesson(page.site, *aged, 0.3 * weight, not beheaded.any())


def lessons(pages: Iterable[GoldPage], invented: int = INVENTED_PAGES) -> list[Lesson]:
    """The lessons of `pages` and of so many `invented` ones, the same each time."""
    chance, taken, pages = random.Random(0), Counter[str](), list(pages)
    found: list[Lesson] = []
    for page in chance.sample(pages, len(pages)):
        taken[page.site] += 1
        if taken[page.site] <= PAGES_A_SITE or page.corpus != GREEK:
            found += _real_lessons(page, chance)
    for seed in range(invented):
        layout, roles = marks.read_marks(invent_page(seed))
        found.append(_lesson(f"invented {seed}", layout, roles, _INVENTED_WEIGHT, False))
    return found
