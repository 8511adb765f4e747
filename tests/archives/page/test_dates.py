from datetime import UTC, date, datetime

import pytest

from onoma.archives.page import read_page
from onoma.models.languages import Language
from onoma.models.temporal.published import publication_date

DAY = date(2011, 3, 14)
PARAGRAPH = (
    "<p>Το συμβούλιο, που είχε συνεδριάσει στις 2 Μαΐου 2009, αποφάσισε χθες να επισκευάσει "
    "το παλιό δημαρχείο και να στεγάσει εκεί τη βιβλιοθήκη της πόλης.</p>"
)
MENU = "".join(f'<li><a href="/{n}">Ενότητα</a>' for n in range(8))
CLOCK = "<div>Πέμπτη, 11 Απριλίου 2013</div>"
TEASERS = "".join(
    f'<div><a href="/{n}">Μια άλλη είδηση με αρκετά μακρύ τίτλο</a><div>0{n}/04/2013</div></div>'
    for n in range(1, 4)
)


def published(head="", top="", byline="", after="", language="el", **source):
    markup = (
        f"<html><head>{head}</head><body>{top}<ul>{MENU}</ul><div><h1>Νέα βιβλιοθήκη</h1>{byline}"
        f"<div>{PARAGRAPH}{PARAGRAPH.replace('Το', 'Εκείνο το')}</div></div>{after}</body></html>"
    )
    return publication_date(
        read_page(markup.encode(), **source).date_candidates, Language(language)
    )


def linked_data(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "where",
    [
        {"head": '<meta content="2011-03-14T10:00:00+02:00" property="article:published_time">'},
        {"head": linked_data('{"@graph": [{"@type": "Article", "datePublished": "2011-03-14"}]}')},
        {"head": linked_data('{"headline": "a "b" c", "datePublished": "2011-03-14",}')},
        {
            "head": linked_data(
                '[{"@type": "Comment", "datePublished": "2012-01-01"},'
                '{"comment": {"datePublished": "2012-01-01"}, "datePublished": "2011-03-14"}]'
            )
        },
        {"byline": "<div>Δευτέρα 14 Μάρτη 2011</div>"},
        {"byline": "<div>Ενημέρωση: 15/03/2011 | Δημοσίευση: 14/03/2011</div>"},
        {"byline": "<div>Ενημέρωση: 15/03/2011</div><div>14.03.11</div>"},
        {"byline": '<time datetime="2011-03-14">χθες</time>'},
        {"after": '<span itemprop="datePublished" content="2011-03-14"></span>'},
        {"byline": "<div>March 14, 2011</div>"},
        {"byline": f"<div>14.03.2011, 15:30 {'Το παλιό κτίριο θα ανοίξει και πάλι. ' * 3}</div>"},
        {"byline": "<div>14. März 2011</div>"},
        {"byline": "<div>2011年3月14日</div>"},
        {"byline": "<div>14 de marzo de 2011</div>"},
        {"after": "<div>14/3/2011</div>"},
        {"byline": "<div>2011. 03. 14. 21:35</div>"},
        {"byline": "<div>Publié le 14 mars 2011 à 14h52, modifié le 15 mars 2011 à 09h06</div>"},
        {"byline": "<div>Lunes, 14 de marzo de 2011 a las 07:46 hrs.</div>"},
        {"byline": '<time datetime="2011-03-15T00:53:52">Mar 14, 2011, 8:53pm</time>'},
        {"head": linked_data('{"datePublished": "0001-01-01T00:00:00Z"}'), "byline": "14.3.2011"},
        {"after": "<footer class=meta><a href=/t>Δήμος</a> 14.03.2011 10:32</footer>"},
        {"url": "http://a.example/2011/03/14/vivliothiki"},
        {"path": "/backup-2020-01-01/2011/03/14/a.html"},
    ],
    ids=str,
)
def test_a_date_tied_to_the_article_beats_the_clock_in_the_masthead(where):
    assert published(top=CLOCK, **where) == DAY


@pytest.mark.parametrize(
    "where",
    [
        {"top": "<div>Δευτέρα 14 Μαρτίου 2011</div>", "path": "20130411_a.html"},
        {"top": "<div>Δευτέρα<br>14<br>Μαρτίου<br>2011</div>", "after": TEASERS},
        {"top": '<a href="/p">13/03/2011</a><div>14/03/2011</div>'},
        {"head": "<title>ΤΑ ΝΕΑ - 14/03/2011</title>"},
        {"head": "<title>ΤΑ ΝΕΑ 14-15/3/2011</title>"},
        {"top": "<div>14-15 Μαρτίου 2011</div>"},
        {"top": "<div>Δευτέρα 14 - Τρίτη 15 Μαρτίου 2011</div>"},
        {"top": "<div>ΔΙΗΜΕΡΟ 14/15 ΜΑΡΤΙΟΥ 2011, αρ. φύλλου 7.612</div>"},
        {"top": "<div>14/03/2011 10:32</div>", "url": "http://a.example/2011/03/vivliothiki"},
        {"path": "crawl-2020-01-01/2011-03-14/a.html"},
        {"path": "2020/01/01/www.example.gr/14032011/a.html"},
        {"path": "archive/2011/0314/a.html"},
        {"path": "archive/14/03/2011/a.html"},
        {"top": CLOCK, "path": "archive/2011/14-03-2011.html"},
        {"top": "<div>14/03/2011</div>", "crawled": datetime(2011, 4, 14, 12, tzinfo=UTC)},
    ],
    ids=str,
)
def test_failing_that_the_date_of_the_issue_counts(where):
    assert published(**where) == DAY


@pytest.mark.parametrize(
    "where",
    [
        {},
        {"after": "<div>© 14/03/2011 Εκδόσεις</div>"},
        {"after": TEASERS},
        {"byline": "<div>Έκθεση: 12-14 Μαρτίου 2011</div>"},
        {"byline": "<div>14.08.2010</div>", "url": "http://a.example/2011/03/vivliothiki"},
        {"byline": "<h2>Από 14/3/2011 θα είναι κλειστό για επισκευές το παλιό κτίριο</h2>"},
        {"after": '<div id="comments"><div>14/03/2011</div><p>Μπράβο τους!</p></div>'},
        {"top": '<div class="today">14/03/2011</div>'},
        {"top": "<div>14/03/2011</div>", "head": '<meta property="og:title" content="Εγκαίνια">'},
        {"after": "<blockquote>— Δήμος (@dimos) March 14, 2011</blockquote>"},
        {"after": "<div>— Δήμος (@dimos) March 14, 2011</div>"},
        {"byline": "<div>14 Μαρτίου, 11:46</div>"},
        {"top": "<div>Σήμερα: 14 Μαρτίου 2011</div>"},
        {"top": "<div>14/03/2011 10:32</div>"},
        {"top": CLOCK, "crawled": datetime(2013, 4, 10, 22, tzinfo=UTC)},
        {"top": CLOCK, "url": "http://a.example/2011/vivliothiki"},
        {"path": "pages/20130411_www.example.gr_a1.html"},
        {"path": "pages/20130411101500.html"},
        {"path": "2013-04-11/example.gr/a.html"},
        {"path": "backup-2013-04-11.zip/a.html"},
        {"path": "2013-04-11/disk/paper/pages/a.html"},
        {"path": "pages/110314/a.html"},  # or 11 March 2014
        {"path": "pages/001009.html"},  # page 1,009
        {"head": '<meta http-equiv="last-modified" content="2011-03-14">'},
        {"url": "https://archive.example/web/20110314101500/http://a.example/x"},
    ],
    ids=str,
)
def test_other_dates_are_not_taken_for_it(where):
    assert published(**where) is None


@pytest.mark.parametrize("folder", ["001009", "091000", "00/10/09", "2000-10/09", "001009.zip"])
def test_folders_with_a_short_or_divided_date(folder):
    assert published(path=f"/archive/{folder}/a.htm") == date(2000, 10, 9)


def stamped(stamp, modified=""):
    return linked_data(f'{{"datePublished": "{stamp}", "dateModified": "{modified}"}}')


@pytest.mark.parametrize(
    "where",
    [
        {"byline": '<time datetime="2011-03-14T21:11:00-05:00">last night</time>'},
        {"byline": "<div>March 14, 2011 at 9:11 p.m.</div>"},
        {"url": "https://a.example/2011/03/14/library"},
        {"url": "https://a.example.com.br/biblioteca"},
    ],
    ids=str,
)
def test_a_utc_stamp_gives_the_day_where_it_was_published(where):
    assert published(stamped("2011-03-15T02:11:00Z"), language="en", **where) == DAY


def test_a_stamp_as_http_writes_it_gives_the_printed_day_too():
    head, line = stamped("Thu, 03 Mar 2011 02:11:00 GMT"), "<div>2/3/2011 22:11</div>"
    assert published(head, byline=line, language="es") == date(2011, 3, 2)


@pytest.mark.parametrize(("line", "day"), [("14.03.2011", 14), ("Updated 14.03.2011", 1), ("", 1)])
def test_a_page_that_was_published_anew_has_the_date_that_it_prints(line, day):
    head = stamped("2011-03-01", "2011-03-14")
    assert published(head, byline=f"<div>{line}</div>") == date(2011, 3, day)


@pytest.mark.parametrize(
    ("where", "month"),
    [
        ({"head": '<meta property="og:locale" content="en_GB">'}, 10),
        ({"url": "https://a.example.com.au/library"}, 10),
        ({"head": '<meta property="og:locale" content="en_US">'}, 2),
    ],
    ids=str,
)
def test_the_country_says_whether_the_day_comes_first(where, month):
    assert (
        published(byline="<div>Published 02/10/2019</div>", language="en", **where).month == month
    )
