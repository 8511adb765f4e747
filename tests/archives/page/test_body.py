"""What belongs to an article of today, and which pages hold none."""

import json

import pytest

from onoma.archives import ReadSettings, Record, Skipped, to_article
from onoma.archives.page import read_page

HEADLINE = "Council backs a footbridge over the Lode"
LINES = [
    "Councillors in Ashwater agreed on Monday to build a footbridge over the Lode, ending a "
    "quarrel that has run since the old ferry stopped.",
    "Imogen Harkaway, who leads the council, said that children would no longer have to walk two "
    "miles along the main road to reach their school.",
    "Anglers fear that the piers will silt up the best pool on the river, and have asked for a "
    "survey before any contract is signed.",
    "Work is to begin next spring and should take about a year.",
]
OTHERS = [
    "A choir from Nether Stowe has been invited to sing in Lisbon, and is baking cakes to pay for "
    "the coach that will take it to the airport.",
    "The market hall will close for six weeks while its roof is mended, and the stalls will move "
    "to the car park behind the library.",
    "Two swans that nested on the bypass have been carried to the reservoir by firemen, who had to "
    "stop the traffic for most of an hour.",
]
MENU = "<nav><a href=/>Home</a> <a href=/news>News</a> <a href=/sport>Sport</a></nav>"


def paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def page(main, head=""):
    return (
        f"<html><head><title>{HEADLINE} | Gazette</title>{head}</head><body>{MENU}"
        f"<main>{main}</main><footer>© Ashwater Gazette</footer></body></html>"
    ).encode()


def story(inside=None, after=""):
    return f"<article><h1>{HEADLINE}</h1>{inside or paragraphs(LINES)}{after}</article>"


def linked(**fields):
    return f'<script type="application/ld+json">{json.dumps(fields)}</script>'


@pytest.mark.parametrize(
    "name", ["commentary", "comments-open", "sidebar-right", "ad-layout", "paywall", "share-root"]
)
def test_no_class_on_a_wrapper_loses_the_article(name):
    notice = (
        "<div class=box><p>Write to the editor, or ring the news desk on any weekday.</p></div>"
    )
    around_all = f'<div class="{name}">{story()}</div>'
    around_body = story(f'<div class="{name}">{paragraphs(LINES)}</div>')
    for main in (around_all, around_body):
        assert read_page(page(main + notice)).body.split("\n")[: len(LINES)] == LINES


@pytest.mark.parametrize(
    "after",
    [
        f"<div hidden>{paragraphs(LINES)}</div>",
        f"<div class=small-screens>{paragraphs(LINES)}</div>",
        "<p><b>Read more:</b> <a href=/x>Swans carried off the bypass by firemen</a></p>",
        "<div><p>To read the full story, please subscribe. You can cancel at any time.</p></div>",
        f"</article><article><h1>Choir is asked to Lisbon</h1>{paragraphs(OTHERS)}",
    ],
    ids=["hidden copy", "copy", "pointer", "offer", "second story"],
)
def test_what_follows_the_story_is_left_out(after):
    article = read_page(page(story(after=after)))
    assert (article.title, article.body.split("\n")) == (HEADLINE, LINES)


@pytest.mark.parametrize("form", ["<h2 class=dek>{}</h2>", "<p class=standfirst>{}</p>"])
def test_the_standfirst_is_kept(form):
    standfirst = "The crossing will cost two million pounds and is named after Edith Marlowe"
    head = f"{form.format(standfirst)}<div class=byline>By Tom Fox</div>"
    article = read_page(page(story(f"{head}<div class=text>{paragraphs(LINES)}</div>")))
    assert (article.body.split("\n"), article.authors) == ([standfirst, *LINES], ("Tom Fox",))


def test_every_post_of_a_live_blog_is_kept():
    posts = "".join(
        f"<article><time>1{n}:05</time><h2><a href=#p{n}>Update from the town hall, number {n}</a>"
        f"</h2><p>{line}</p></article>"
        for n, line in enumerate(LINES + OTHERS)
    )
    article = read_page(page(f"<h1>{HEADLINE}</h1><div class=live>{posts}</div>"))
    assert not article.is_index and set(LINES + OTHERS) <= set(article.body.split("\n"))


@pytest.mark.parametrize("text", ["\n\n".join(LINES), paragraphs(LINES)], ids=["text", "HTML"])
def test_a_body_that_only_json_ld_holds(text):
    head = linked(headline=HEADLINE, articleBody=text)
    article = read_page(page("<div id=app></div>", head))
    assert (article.title, article.body.split("\n")) == (HEADLINE, LINES)


def test_the_wayback_toolbar_is_left_out_and_names_the_page():
    bar = f'<div id="wm-ipp"><input id="wmtbURL" value="http://a.example/x">{paragraphs(OTHERS)}</div>'
    article = read_page(page(bar + story()))
    assert (article.body.split("\n"), article.url) == (LINES, "http://a.example/x")


@pytest.mark.parametrize(
    ("printed", "stated", "title"),
    [
        (f"<p>Ashwater</p><h1>{HEADLINE}</h1>", f"Ashwater: {HEADLINE}", f"Ashwater: {HEADLINE}"),
        (f"<h1><span>Exclusive</span> <span>{HEADLINE}</span></h1>", HEADLINE, HEADLINE),
        (f"<h1>{HEADLINE} <span>For subscribers</span></h1>", HEADLINE, HEADLINE),
        (f"<h1>{HEADLINE}</h1>", f"{HEADLINE} | Gazette", HEADLINE),
    ],
)
def test_the_metadata_says_whether_a_kicker_is_part_of_the_headline(printed, stated, title):
    assert read_page(page(printed + paragraphs(LINES), linked(headline=stated))).title == title


@pytest.mark.parametrize(
    ("head", "byline", "authors"),
    [
        (linked(author=[{"name": "Ann Lee"}, "Tom Fox & Sam Roe"]), "", "Ann Lee|Tom Fox|Sam Roe"),
        (linked(author={"@id": "#a"}) + linked(**{"@id": "#a", "name": "Ann Lee"}), "", "Ann Lee"),
        (linked(author={"@type": "Organization", "name": "Gazette"}), "By Ann Lee", "Ann Lee"),
        (linked(author={"@type": "Organization", "name": "Reuters"}), "", "Reuters"),
        ('<meta name=author content="Ann Lee">', "Ann Lee, Ashwater", "Ann Lee"),
        ('<meta name=author content="Sam Roe">', "", ""),  # whoever made the template
        ("", "3 min | <a rel=author href=/a>Ann Lee</a>", "Ann Lee"),
    ],
)
def test_authors(head, byline, authors):
    article = read_page(page(story(f"<div>{byline}</div>{paragraphs(LINES)}"), head))
    assert "|".join(article.authors) == authors


@pytest.mark.parametrize(
    ("head", "top", "section"),
    [
        ('<meta property="article:section" content="Town &amp; river">', "", "Town & river"),
        (linked(articleSection="Rivers \U0001f30a\ud83c"), "", "Rivers \U0001f30a"),
        (linked(articleSection=["Transport", "Rivers"]), "", "Transport"),
        ("", "<p class=breadcrumb><a href=/>Home</a> &gt; <a href=/l>Local</a></p>", "Local"),
        ("", "", None),
    ],
)
def test_the_section(head, top, section):
    assert read_page(page(top + story(), head)).section == section


TEASERS = {
    "cards": "<div><h2><a href=/{0}>{1:.40}</a></h2><p>{1}</p></div>",
    "a table": "<table><td><a href={0}.htm><b>{1:.40}</b></a><br><font size=2>{1}</font></table>",
    "in one line": "<p><a href={0}.htm>{1:.40}</a> {1}</p>",
    "links alone": "<li><a href={0}.htm>{1:.40}</a>",
}


def teasers(form):
    return "".join(TEASERS[form].format(*pair) for pair in enumerate(LINES[:3] + OTHERS))


@pytest.mark.parametrize("form", TEASERS)
def test_an_index_page_is_skipped_unless_it_is_a_row(form):
    record = Record("s", "f", page(f"<h1>Local news</h1>{teasers(form)}"))
    assert to_article(record, ReadSettings()) == Skipped("s", "f", "index_page")
    assert not isinstance(to_article(record._replace(is_row=True), ReadSettings()), Skipped)


@pytest.mark.parametrize(
    ("path", "is_index"),
    [("/", True), ("/index.html", True), ("/tag/lode/page/2/", True), ("/index.php?id=3", False)],
)
def test_the_address_shows_a_front_page_that_prints_its_lead_story(path, is_index):
    content = page(story() + teasers("links alone") * 2)
    assert read_page(content, url=f"https://gazette.example{path}").is_index == is_index


@pytest.mark.parametrize("form", TEASERS)
def test_a_brief_among_teasers_is_no_index_page(form):
    article = read_page(page(f"{story(paragraphs(LINES[3:]))}<div>{teasers(form)}</div>"))
    assert not article.is_index and article.body.startswith(LINES[3])


PRINTED = "At last, a footbridge for Ashwater"


def social(title):
    return f'<meta property="og:title" content="{title}">'


@pytest.mark.parametrize(
    ("head", "title"),
    [
        (linked(headline=HEADLINE), HEADLINE),
        (linked(headline=HEADLINE) + social(PRINTED), PRINTED),
        (linked(headline="Latest news from the valley"), PRINTED),
        (linked(headline="At last, a footbridge for..."), PRINTED),
        (social("Ashwater gets its footbridge | Gazette"), "Ashwater gets its footbridge"),
        (social("Footbridge latest: everything we know"), PRINTED),
    ],
)
def test_a_printed_headline_that_no_statement_has_gives_way_to_its_rewording(head, title):
    article = read_page(page(f"<h1>{PRINTED}</h1>{paragraphs(LINES)}", head))
    assert (article.title, article.body.split("\n")) == (title, LINES)


@pytest.mark.parametrize(
    ("printed", "stated", "title"),
    [
        ("<i>Lode</i> <b>A bridge at last</b>", "Lode - A bridge at last", None),
        ("<i>At the Lode</i> <b>Bridge stands firm</b>", "Lode: Bridge stands firm", None),
        ("A bridge <i>at</i> last <small>Ashwater is glad</small>", "A bridge at last", None),
        ("<i>Lode</i><b>Caf&eacute; opens at last</b>", "Café opens at last", None),
        ("A bridge at last <i>Premium</i>", "A bridge at last | News | Lode", "A bridge at last"),
        ("A bridge at last for Ashwater", "A bridge at last", "A bridge at last for Ashwater"),
        ("Lode’s bridge – at last", "Lode's bridge - at last", None),
        ("“A bridge” at last", "A bridge at last", "“A bridge” at last"),
        ("A bridge at last", "A bridge at last...", "A bridge at last"),
        ("銀行社長解任、金融庁処分で", "銀行の小林社長解任、金融庁処分で", None),
        ("1-2月期發票千萬獎開出18張", "1-2月期發票千萬獎開出18張", None),
    ],
)
def test_the_stated_headline_parts_and_spells_the_printed_one(printed, stated, title):
    article = read_page(page(f"<h1>{printed}</h1>{paragraphs(LINES)}", social(stated)))
    assert article.title == (title or stated)


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        ("A bridge - at last | Gazette", "A bridge - at last"),
        ("New bridge - The Lode Valley Gazette", "New bridge"),
        ("New bridge - Transport - The Lode Valley Gazette", "New bridge"),
        (
            "The bridge is open - and it already leaks - The Lode Valley Gazette",
            "The bridge is open - and it already leaks",
        ),
        ("Bridge opens › The Lode Valley Gazette", "Bridge opens"),
        ("lodevalleygazette.com - New bridge", "New bridge"),
        ("새 다리가 열렸다ㅣThe Lode Valley Gazette", "새 다리가 열렸다"),
        ("The &lt;i&gt;Lode&lt;/i&gt; gets a bridge", "The Lode gets a bridge"),
        ("The &lt;i&gt;Lode&lt;/i&gt;'s new&lt;br&gt;bridge", "The Lode's new bridge"),
        ("A bridge at last - Castile and León - The Lode Valley Gazette", "A bridge at last"),
    ],
)
def test_a_stated_headline_loses_only_the_name_of_the_site(stated, title):
    head = social(stated) + '<meta property="og:site_name" content="The Lode Valley Gazette">'
    assert read_page(page(paragraphs(LINES), head)).title == title


@pytest.mark.parametrize(
    ("first", "second", "title"),
    [
        ("The bridge is open-Transport | Gazette", "The bridge is open", "The bridge is open"),
        ("A new strain of Covid-19 | Gazette", "A new strain of Covid", "A new strain of Covid-19"),
        ("A day in Baden-Baden", "A day in Baden", "A day in Baden-Baden"),
    ],
)
def test_a_section_on_a_bare_dash_goes_if_another_statement_lacks_it(first, second, title):
    head = social(first) + f'<meta name="twitter:title" content="{second}">'
    assert read_page(page(paragraphs(LINES), head)).title == title


@pytest.mark.parametrize(
    ("site", "stated", "title"),
    [
        (
            "lvg.com",
            "The new bridge is open today - Lode Valley Gazette",
            "The new bridge is open today",
        ),
        ("Jornal - Porto", "Porto - Benfica acaba num empate", "Porto - Benfica acaba num empate"),
        ("Gazette - The Lode Valley", "Gazette - The Lode Valley", None),
        (
            "Gazette",
            "The bridge is open - and it already leaks",
            "The bridge is open - and it already leaks",
        ),
    ],
)
def test_a_window_title_may_or_may_not_end_in_the_sites_name(site, stated, title):
    head = f'<title>{stated}</title><meta property="og:site_name" content="{site}">'
    markup = f"<html><head>{head}{social(stated)}</head><body>{paragraphs(LINES)}</body></html>"
    assert read_page(markup.encode()).title == title


@pytest.mark.parametrize("order", [1, -1])
def test_a_wording_for_search_in_the_h1_gives_way_to_the_stated_heading_under_it(order):
    crumb = "Ashwater footbridge: all you need to know"
    first, second = (crumb, HEADLINE)[::order]
    head = social(first) + linked(headline=second)
    article = read_page(page(f"<h1>{crumb}</h1><h2>{HEADLINE}</h2>{paragraphs(LINES)}", head))
    assert (article.title, article.body.split("\n")[-len(LINES) :]) == (HEADLINE, LINES)


def test_a_wording_for_social_media_is_not_the_headline():
    head = '<meta property="og:title" content="Footbridge latest: all you need to know">'
    assert read_page(page(story(), head)).title == HEADLINE


def carried(*texts):
    """A script's data, as frameworks write it."""
    data = json.dumps({"props": [*texts]}).replace("<", "\\u003c")
    return f"<div id=app></div><script>self.data.push({data})</script>"


def test_a_body_that_only_a_scripts_data_holds():
    others = paragraphs(OTHERS * 3), json.dumps({"again": paragraphs(LINES) + HEADLINE})
    article = read_page(page(carried(*others, paragraphs(LINES)), social(HEADLINE)))
    assert (article.title, article.body.split("\n")) == (HEADLINE, LINES)


@pytest.mark.parametrize("text", [paragraphs(OTHERS), paragraphs(LINES) + "\ud83d", '\\"' * 99_999])
def test_a_scripts_other_strings_are_no_body(text):
    article = read_page(page(f"<h1>{HEADLINE}</h1>{carried(text)}", social(HEADLINE)))
    assert (article.title, article.body) == (HEADLINE, "")


def test_a_printed_brief_is_not_replaced_by_a_scripts_story():
    body = f"<h1>{HEADLINE}</h1>{paragraphs(LINES[-1:])}{carried(paragraphs(LINES * 2))}"
    assert read_page(page(body, social(HEADLINE))).body == LINES[-1]


def test_a_stated_body_may_speak_of_markup():
    head = linked(headline=HEADLINE, articleBody=paragraphs(["A &lt;script&gt; tag.", *LINES]))
    assert read_page(page("<div id=app></div>", head)).body.split("\n")[1:] == LINES
