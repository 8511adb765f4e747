import pytest

from onoma.tables.identity import address, identify, page_url

SITE = "https://nea.example"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (f"{SITE}/a/1", "HTTP://www.NEA.example:80/a/1/?utm_source=x&fbclid=y#comments", True),
        (f"{SITE}/?a=1&b=2", f"{SITE}?b=2&a=1", True),
        (f"{SITE}/νέα", f"{SITE}/%CE%BD%CE%AD%CE%B1", True),
        (f"{SITE}/%E1", f"{SITE}/%E2", False),
        (f"{SITE}/a.php?id=1", f"{SITE}/a.php?id=2", False),
        (f"{SITE}/a.php?ref=1", f"{SITE}/a.php?ref=2", False),
        (f"{SITE}/#!/a/1", f"{SITE}/#!/a/2", False),
        ("https://m.gr/a", "https://www.gr/a", False),
    ],
)
def test_addresses(one, other, same):
    assert (address(one) == address(other)) == same


@pytest.mark.parametrize(
    ("fetched", "canonical", "trusted"),
    [
        ("/news/123/amp", "/news/123", True),
        ("/index.php?id=123", "/politics/123/the-slug", True),
        ("/news/123", "/", False),
        ("/news/123", "/news/124", False),
        ("/news/1/2", "/news/2/1", False),
        ("/article.php?id=5", "/article.php", False),
        ("/news", "/news/123", False),
    ],
)
def test_a_canonical_url_is_trusted_only_if_it_names_the_fetched_page(fetched, canonical, trusted):
    assert page_url(SITE + fetched, SITE + canonical) == SITE + (canonical if trusted else fetched)


@pytest.mark.parametrize(
    ("title", "url", "fetched", "own_id", "date", "same"),
    [
        (None, f"{SITE}/a", True, None, None, True),
        (None, f"{SITE}/a/7", False, "7", None, True),
        (None, f"{SITE}/", False, "7", None, False),
        (None, None, False, "0b9f1c2e-7a43-4c1d-9e55-3f2a6d8b7c10", None, True),
        (None, None, False, "urn:newsml:nea.example:20040308:7", None, True),
        ("Τρεις λέξεις εδώ", f"{SITE}/a/1", False, None, None, True),
        ("Τρεις λέξεις εδώ", None, False, "7", "2004-03-08", True),
        ("Τρεις λέξεις εδώ", f"{SITE}/news", False, None, None, False),
        ("Σκίτσο", f"{SITE}/a/1", False, None, None, False),
        (None, None, False, "7", "2004-03-08", False),
    ],
)
def test_whether_another_text_has_the_same_own_id(title, url, fetched, own_id, date, same):
    ids = {identify(title, body, url, fetched, own_id, date)[0] for body in ("ένα", "άλλο")}
    assert (len(ids) == 1) == same
