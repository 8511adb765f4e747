"""Floors under the shipped classifier, which saw these sites. The benchmark scores unseen ones."""

import pytest

from benchmarks.page_scores import f1, read, scores
from benchmarks.pages import dates_right, invented_scores, texts_by_encoding
from benchmarks.synthetic import make_pages, write_pages
from onoma.archives import read_articles
from onoma.pipelines.recipes.pages.corpus import CORPORA, gold_pages

# Each is a little under what was measured when the weights were last built.
FLOORS = {
    "Headline exactly right, %": 86,
    "Authors exactly right, %": 85,
    "Standfirsts kept, %": 90,
    "F1 on the phrases": 0.95,
    "Dates right, %": 90,
    "Body F1, benchmark": 0.97,
    "Body F1, Greek": 0.98,
}
INVENTED_FLOORS = {"Body F1": 0.97, "Headline right, %": 92, "No headline where none is, %": 93}


def test_real_pages(data):
    found = scores([read(page) for corpus in CORPORA for page in gold_pages(corpus, data)])
    assert {name: found[name] for name, floor in FLOORS.items() if found[name] < floor} == {}


def test_invented_pages_that_it_was_not_trained_on():
    found = invented_scores(400)
    assert {name: found[name] for name in found if found[name] < INVENTED_FLOORS[name]} == {}


@pytest.mark.parametrize("with_path", [True, False])
def test_publication_dates(data, with_path):
    assert dates_right(with_path, data) >= 98


def test_every_encoding_gives_the_same_text(data):
    for texts in texts_by_encoding(data):
        assert len(texts) == 7
        assert len(set(texts)) == 1


@pytest.mark.parametrize("name", ["pages", "pages.zip", "pages.warc.gz"])
def test_benchmark_pages_give_back_the_text_put_into_them(data, tmp_path, name):
    texts = {page.url: page.text for page in make_pages(40)}
    read = read_articles([str(write_pages(tmp_path / name, 40))])
    pairs = [(article.text, texts.pop(article.url)) for _, article in read]
    assert not texts
    assert f1(pairs) >= 0.97
