import re

import pytest
from selenium.webdriver import Keys

from tests.apps.explorer.browsing import (
    click_mark,
    enter,
    fill,
    follow,
    loading,
    one,
    press,
    serving,
    tab_to,
    texts,
    wait,
)
from tests.apps.explorer.conftest import ARTICLES, MARKUP
from tests.pipelines.index.nights import Nights, document


def test_from_a_search_to_an_entity_by_keyboard_alone(each_browser, url):
    browser = each_browser
    browser.get(url)
    assert texts(browser, "#total") == ["28 articles"]
    enter(browser, "/", "ΛΙΜΑΝΙΟΥ")
    assert texts(browser, "#total") == ["3 articles"]
    assert texts(browser, ".hit h3 mark") == ["Λιμάνι"]

    tab_to(browser, "ΓΣΕΕ 2")
    enter(browser)
    assert texts(browser, ".hit h3") == ["Λιμάνι στον Βόλο", "Απεργία; Ναι, αύριο"]

    enter(browser, "j", "j", "k")
    marked = browser.find_elements("css selector", ".mention")
    assert [(mention.text, mention.get_attribute("data-type")) for mention in marked] == [
        ("Βόλο", "LOCATION"),
        ("Κώστας Σημίτης", "PERSON"),
        ("χθες", "DATE"),
        ("Σημίτης", "PERSON"),
        ("ΓΣΕΕ", "ORGANIZATION"),
    ]
    assert len({mention.value_of_css_property("border-bottom-color") for mention in marked}) == 4
    assert texts(browser, ".prose p") == [
        "Ο πρωθυπουργός Κώστας Σημίτης ήρθε χθες.",
        "Ο κ. Σημίτης είδε τη ΓΣΕΕ στα λιμάνια.",
    ]

    tab_to(browser, "Σημίτης")
    enter(browser)
    assert texts(browser, "h1") == ["Κώστας Σημίτης"]


def test_searched_words_are_marked_in_the_article_within_names_too(browser, url):
    browser.get(f"{url}/?q=λιμάνι Κώστα")
    follow(browser, "Λιμάνι στον Βόλο")
    assert texts(browser, "article mark") == ["Λιμάνι", "Κώστας", "λιμάνια"]
    assert one(browser, "#q").get_attribute("value") == "λιμάνι Κώστα"


def test_filters_are_applied_kept_and_removed(each_browser, url):
    browser = each_browser
    browser.get(f"{url}/?entity=O/ΓΣΕΕ")
    fill(browser, "#q", "λιμάνι")
    one(browser, "#panel summary").click()
    fill(browser, "#panel [name=location]", "Θεσσαλία")
    enter(browser)
    assert texts(browser, "#filters b") == ["Θεσσαλία", "ΓΣΕΕ"]
    assert texts(browser, ".hit h3 mark") == ["Λιμάνι", "Βόλο"]
    follow(browser, "✕")
    assert texts(browser, "#filters b, #total") == ["2 articles", "ΓΣΕΕ"]


@pytest.mark.parametrize("closed", [True, False])
def test_a_filter_undone_by_back_is_not_applied_again(each_browser, url, closed):
    browser = each_browser
    browser.get(f"{url}/?q=λιμάνι")
    one(browser, "#panel summary").click()
    fill(browser, "#panel [name=location]", "Θεσσαλία")
    enter(browser)
    assert texts(browser, "#total") == ["1 article"]
    browser.back()
    wait(browser, lambda: texts(browser, "#total") == ["3 articles"])
    if bool(one(browser, "#panel").get_attribute("open")) == closed:
        one(browser, "#panel summary").click()
    fill(browser, "#q", "Σημίτης")
    enter(browser)
    assert texts(browser, "#total, #filters") == ["4 articles"]


def test_the_search_button_applies_an_open_panel_and_never_a_closed_one(browser, url):
    for clicks, total in ((0, "1 article"), (1, "3 articles")):
        browser.get(url)
        one(browser, "#panel summary").click()
        fill(browser, "#panel [name=location]", "Βόλος")
        for _ in range(clicks):
            one(browser, "#panel summary").click()
        fill(browser, "#q", "λιμάνι")
        enter(browser)
        assert texts(browser, "#total") == [total]


def test_the_exact_phrase_is_shown_for_as_long_as_it_holds(browser, url):
    browser.get(f"{url}/?q=στο λιμάνι&match=phrase")
    fill(browser, "#q", "λιμάνι Σημίτης")
    enter(browser)
    assert texts(browser, "#total, #filters b") == ["0 articles", "The exact phrase"]
    follow(browser, "✕")
    assert texts(browser, "#total, #filters b") == ["3 articles"]


def test_one_mentioned_month_means_that_month(browser, url):
    browser.get(url)
    one(browser, "#panel summary").click()
    fill(browser, "#panel [name=mentions_from]", "1974-07")
    enter(browser)
    assert texts(browser, "#filters .chip") == ["Mentions a date in: 1974-07 ✕"]
    assert texts(browser, ".hit mark") == ["επέτειο"]
    browser.get(f"{url}/?mentions_from=1974-07&mentions_to=1981")
    assert texts(browser, "#total") == ["2 articles"]


def test_a_mistyped_date_keeps_the_search_and_a_day_may_come_first(each_browser, url):
    browser = each_browser
    browser.get(f"{url}/?q=λιμάνι&entity=O/ΓΣΕΕ")
    one(browser, "#panel summary").click()
    fill(browser, "#panel [name=from]", "13/13/2004")
    enter(browser)
    assert texts(browser, "#fault")[0].startswith("'13/13/2004' is not a date")
    wait(browser, lambda: browser.switch_to.active_element.get_attribute("name") == "from")
    assert one(browser, "[aria-invalid]").get_attribute("value") == "13/13/2004"
    fill(browser, "#panel [name=from]", "3/4/2004")
    enter(browser)
    assert texts(browser, "#filters b, .hit mark") == ["ΓΣΕΕ", "3/4/2004", "λιμάνι", "ΓΣEE"]


def test_a_long_query_is_refused_aloud_and_kept_whole(browser, url):
    browser.get(url)
    one(browser, "#q").click()
    browser.execute_cdp_cmd("Input.insertText", {"text": (words := "λιμάνι " * 200 + "τέλος")})
    enter(browser)
    assert texts(browser, "#fault") == ["A search takes at most 1,000 characters and 20 names."]
    assert one(browser, "#q").get_attribute("value") == words


def test_stray_dates_stand_beside_the_chart_which_has_a_title_and_a_scale(browser, url):
    browser.get(f"{url}/?location=Λάρισα")
    assert texts(browser, "section:has(.chart) h2") == ["ARTICLES BY MONTH"]
    assert texts(browser, ".chart .scale") == ["4", "2", "0"]
    assert texts(browser, ".chart title") == [f"2004-{m:02}: 4 articles" for m in range(4, 9)]
    assert texts(browser, ".strays a") == ["1 earlier article", "1 later article"]
    follow(browser, "1 earlier")
    assert texts(browser, ".hit h3") == ["Παλιά"]


def test_a_bar_opens_as_many_articles_as_it_counts(each_browser, url):
    browser = each_browser
    browser.get(f"{url}/?location=Λάρισα&from=2004-04-10&to=2004-08-12")
    click_mark(browser, "2004-04: 2 articles")
    assert texts(browser, "#total, #filters b") == ["2 articles", "Λάρισα", "2004-04-10", "2004-04"]
    click_mark(browser, "2004-04-16: 1 article")
    assert texts(browser, ".hit h3") == ["Καιρός 15"]


def test_authors_and_sections_are_facets(browser, url):
    browser.get(f"{url}/?q=Σημίτης")
    assert texts(browser, "#authors li") == ["Άννα Βήτα 2", "Νίκος Γάμμας 1"]
    assert [text.upper()[-5:] for text in texts(browser, "#sections li")][1:] == ["ΜΟΣ 1"]
    with loading(browser):
        one(browser, "#sections a").click()
    assert texts(browser, "#total") == ["2 articles"]
    follow(browser, "Νίκος Γάμμας", "#authors")
    assert texts(browser, ".hit .muted") == [
        "2004-08-13 · ΠΟΛΙΤΙΚΗ · Άννα Βήτα, Νίκος Γάμμας · strike.html"
    ]


def test_a_by_line_of_one_word_opens_as_many_articles_as_it_counts(browser, tmp_path):
    by_lines = enumerate(["Βήτα", "Άννα Βήτα", "Άννα Βήτα"])
    articles = [document(f"a{n}", f"Κείμενο {n}", authors=[name]) for n, name in by_lines]
    with serving(Nights(tmp_path).commit(*articles).path) as address:
        browser.get(address)
        assert texts(browser, "#authors li") == ["Βήτα 3", "Άννα Βήτα 2"]
        follow(browser, "Βήτα", "#authors")
        assert texts(browser, "#total") == ["3 articles"]


def test_a_long_file_name_is_cut_short_above_a_headline(browser, tmp_path):
    article = document("a", "Τίτλος\nΚείμενο", source=f"crawl/20120106_{'f' * 60}.html")
    with serving(Nights(tmp_path).commit(article).path) as address:
        browser.get(address)
        assert texts(browser, ".hit .muted") == [f"2004-08-13 · 20120106_{'f' * 30}…"]
        follow(browser, "Τίτλος")
        assert f"{'f' * 60}.html" in texts(browser, ".facts")[0]


def test_the_filters_come_before_the_results_for_the_tab_key(browser, url):
    browser.get(url)
    assert tab_to(browser, "Filter by") <= 10
    tab_to(browser, "Skip to the results")
    press(browser, Keys.ENTER, Keys.TAB)
    assert browser.switch_to.active_element.text == "Newest first"


def test_on_a_phone_the_filters_are_on_the_first_screen_and_no_page_is_wider(phone, url):
    phone.get(url)
    for summary in phone.find_elements("css selector", "#panel summary, #facets summary"):
        assert summary.rect["y"] + summary.rect["height"] < 560
    assert one(phone, ".hit").rect["y"] < 2 * 560
    for path in (
        "/?from=never",
        f"/?q=κείμενο&author={MARKUP}",
        "/article?id=port",
        "/names",
        "/entity?id=P/Κώστας Σημίτης",
        "/compare?entity=L/Λάρισα&entity=O/ΓΣΕΕ",
    ):
        phone.get(url + path)
        assert phone.execute_script("return document.documentElement.scrollWidth") == 360, path


def test_the_pager_says_how_many_pages_there_are(browser, url):
    browser.get(url)
    assert texts(browser, ".pager .muted") == ["Page 1 of 2"]
    follow(browser, "Last")
    assert texts(browser, ".pager a, .pager .muted") == ["First", "← Previous", "Page 2 of 2"]


def test_pages_hold_each_result_once(app):
    pages = [app.test_client().get(f"/?page={page}").text for page in (1, 2, 3)]
    first, second, past = (re.findall(r'href="/article\?id=([^"]+)', page) for page in pages)
    assert (len(first), len({*first, *second}), past) == (15, len(ARTICLES), second)


def test_text_stays_text_and_nothing_comes_from_outside(browser, url):
    loaded = "return performance.getEntriesByType('resource').map(entry => entry.name)"
    for path in (
        "/?q=κείμενο",
        "/article?id=marked up",
        f"/entity?id=P/{MARKUP}",
        f"/?person={MARKUP}x",
        f"/?from={MARKUP}",
        "/names?type=PERSON",
        f"/compare?entity=P/{MARKUP}&entity={MARKUP}",
    ):
        browser.get(url + path)
        assert MARKUP in one(browser, "main").text
        assert not browser.find_elements("css selector", "main img, a[href^=javascript]")
        assert all(address.startswith(url) for address in browser.execute_script(loaded))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/?from=2005&to=2004", 400),
        ("/?order=loudest", 400),
        ("/?match=some", 400),
        ("/?page=-1&entity=nobody", 200),
        ("/?page=" + "9" * 30, 200),
        ("/?from=0001&to=9999", 200),
        ("/article?id=nothing", 404),
        ("/entity", 404),
        ("/names?order=loudest", 400),
        ("/names?to=soon", 400),
        ("/names?name=\\E(*&type=TEAM&page=x", 200),
        ("/names.csv?separator=tab", 400),
        ("/compare", 200),
        ("/compare?entity=O/ΓΣΕΕ&from=1900&to=1901", 200),
        ("/compare?" + "&".join(f"entity={n}" for n in range(7)), 400),
        ("/runs?list=other", 404),
    ],
)
def test_odd_addresses_get_a_proper_answer(app, path, status):
    assert app.test_client().get(path).status_code == status
