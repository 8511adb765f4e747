import pytest
from selenium.webdriver import ActionChains, Keys

from onoma.apps.explorer.namesakes import REASONS
from onoma.apps.explorer.roles import role_in, roles
from onoma.apps.search import finder
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import Query
from onoma.models.languages import Language
from onoma.models.linking.reasons import LABELS
from tests.apps.explorer.browsing import (
    click_mark,
    enter,
    fill,
    follow,
    one,
    press,
    serving,
    texts,
    wait,
)
from tests.pipelines.index.nights import Nights, document


def names(browser):
    return texts(browser, "#names td:first-child")


def test_names_are_listed_by_count_or_alphabet_for_any_type_and_period(each_browser, url):
    browser = each_browser
    browser.get(url)
    follow(browser, "Names", "header")
    assert texts(browser, "#total, .pager .muted") == ["68 names", "Page 1 of 2"]
    assert names(browser)[:3] == ["Λάρισα", "Κώστας Σημίτης", "ΓΣΕΕ"]
    follow(browser, "Places")
    assert names(browser) == ["Λάρισα", "Βόλος"]
    follow(browser, "By alphabet")
    assert names(browser) == ["Βόλος", "Λάρισα"]
    fill(browser, "[name=from]", "8/2004")
    enter(browser)
    assert texts(browser, "#names td:is(:first-child, .number)") == ["Λάρισα", "5"]
    follow(browser, "5", "#names")
    assert texts(browser, "#total") == ["5 articles"]


def test_a_list_of_eight_leads_to_all_its_names(browser, url):
    browser.get(f"{url}/?to=2004-04")
    follow(browser, "All organisations")
    follow(browser, "Next")
    assert texts(browser, "#total") == ["61 names"]
    assert names(browser) == [f"Ομάδα {number}" for number in range(49, 60)]


def test_a_letter_leads_to_its_place_in_the_alphabet(browser, url):
    browser.get(f"{url}/names?order=name")
    assert "".join(texts(browser, "#initials a")).endswith("ΒΓΚΛΟΣ")
    follow(browser, "Σ", "#initials")
    assert texts(browser, "tr:target td:first-child") == ["Σπύρος Σημίτης"]


def test_names_are_found_as_you_type_and_back_returns_to_them(each_browser, url):
    browser = each_browser
    browser.get(f"{url}/names")
    fill(browser, "[name=name]", "ΣΗΜΙ")
    found = ["Κώστας Σημίτης", "Κ. Σημίτης", "Σπύρος Σημίτης"]
    wait(browser, lambda: names(browser) == found)
    press(browser, " σπ")
    wait(browser, lambda: names(browser) == found[2:])
    follow(browser, "Σπύρος")
    browser.back()
    wait(browser, lambda: names(browser) == found[2:])
    assert one(browser, "[name=name]").get_attribute("value") == "ΣΗΜΙ σπ"


def test_a_date_that_was_only_typed_is_in_the_next_link(browser, url):
    browser.get(f"{url}/names")
    fill(browser, "[name=from]", "8/2004")
    wait(browser, lambda: "from=8%2F2004" in one(browser, "a[href*=csv]").get_attribute("href"))
    follow(browser, "Places")
    assert texts(browser, "#names td:is(:first-child, .number)") == ["Λάρισα", "5"]
    fill(browser, "[name=to]", "13/")
    ActionChains(browser).pause(0.4).perform()
    assert names(browser) == ["Λάρισα"]
    press(browser, Keys.TAB)
    wait(browser, lambda: "is not a date" in texts(browser, "#found")[0])


def test_typing_says_so_when_the_server_has_gone(browser, tmp_path):
    with serving(Nights(tmp_path).commit(document("a", "[P Άννα]")).path) as address:
        browser.get(f"{address}/names")
    fill(browser, "[name=name]", "Β")
    wait(browser, lambda: "did not answer" in one(browser, "#found").text)
    assert not names(browser)


def test_an_entity_has_its_links_roles_and_namesakes(each_browser, url):
    browser = each_browser
    browser.get(f"{url}/entity?id=P/Κώστας Σημίτης")
    assert texts(browser, ".figures dd") == ["4", "3", "Q1"]
    link = one(browser, ".figures a").get_attribute("href")
    assert link == "https://www.wikidata.org/wiki/Q1"
    assert texts(browser, "#roles .chip") == ["πρωθυπουργός 2", "πρώην υπουργός Γεωργίας 1"]
    assert texts(browser, "#variants .chip") == ["Κώστας Σημίτης 2", "Σημίτης 1", "Σημίτη 1"]
    assert texts(browser, "#linked tbody tr") == ["Κώστας Σημίτης 3 test", "Σημίτης 1 test"]
    assert texts(browser, "#namesakes tbody tr") == ["Κ. Σημίτης 1 The surname fits · Compare"]
    one(browser, "details summary").click()
    assert texts(browser, "details tbody tr") == ["2004-03 1 2", "2004-08 1 1"]


def test_every_reason_for_a_link_is_put_in_words():
    assert set(REASONS) == set(LABELS)


def test_other_spellings_types_and_bearers_of_a_name_may_be_the_same(browser, tmp_path):
    marked = (
        "[P Μπιλ Κλίντον] [P Μπιλ Κλίντων] [O Μπιλ Κλίντον] [P Χίλαρι Κλίντον] [P Πρόεδρος|Π|Άλλος]"
        "[P Πρόεδρος|Π|Μπιλ Κλίντον] [P Μ. Κλίντον] [P Κλίντον]"
    )
    facts = {"P/Μπιλ Κλίντον": {"wikidata_id": "Q1"}, "P/Κλίντον": {"wikidata_id": "Q2"}}
    with serving(Nights(tmp_path, facts).commit(document("a", marked)).path) as address:
        browser.get(f"{address}/entity?id=P/Μπιλ Κλίντον")
        assert sorted(texts(browser, "#namesakes tbody tr")) == [
            "Άλλος 1 They share a name · Compare",
            "Μ. Κλίντον 1 The surname fits · Compare",
            "Μπιλ Κλίντον 1 The same name, as another type · Compare",
            "Μπιλ Κλίντων 1 It sounds the same · Compare",
        ]


def test_spellings_that_look_alike_are_one(browser, url):
    browser.get(f"{url}/entity?id=O/ΓΣΕΕ")
    assert texts(browser, "#variants .chip") == ["ΓΣΕΕ 2"]


def test_an_article_with_two_such_spellings_counts_once(tmp_path):
    athens = ["Αθήνα", "Aθήνα", "Αθη\u0301να", "Αθή\u00adνα", "ΑΘΗΝΑ"]
    both = " ".join(f"[L {spelling}|Αθήνα]" for spelling in athens)
    Nights(tmp_path).commit(document("a", both), document("b", "[L Αθήνα]"))
    assert Archive(tmp_path).finder().variants("L/Αθήνα") == [("Αθήνα", 2), ("ΑΘΗΝΑ", 1)]


def test_appears_with_opens_the_shared_articles(each_browser, url):
    each_browser.get(f"{url}/entity?id=P/Κώστας Σημίτης")
    assert texts(each_browser, "#facets [data-type=ORGANIZATION] li") == ["ΓΣΕΕ 2"]
    follow(each_browser, "ΓΣΕΕ", "#facets")
    assert texts(each_browser, "#total, #filters b") == ["2 articles", "Κώστας Σημίτης", "ΓΣΕΕ"]


def test_a_count_is_exact_though_the_name_is_rare_in_some_segment(tmp_path, monkeypatch):
    monkeypatch.setattr(finder, "CANDIDATES", 8)
    nights = Nights(tmp_path).commit(*(document(f"a{n}", "[P Άλφα]") for n in range(5)))
    Archive(tmp_path)
    crowd = " ".join(f"[P Άλλος {n}]" for n in range(20))
    nights.commit(document("b", crowd), document("c", crowd + " [P Άλφα]"))
    first = Archive(tmp_path).finder().facets(Query()).entities["PERSON"][0]
    assert (first.name, first.documents) == ("Άλφα", 6)


def test_entities_are_compared_on_one_chart(each_browser, url):
    browser = each_browser
    browser.get(f"{url}/entity?id=L/Λάρισα")
    assert texts(browser, ".chart title")[0] == "2004-04: 4 articles"
    follow(browser, "Compare")
    fill(browser, "[name=name]", "γσ")
    wait(browser, lambda: texts(browser, "#offered a") == ["+ ΓΣΕΕ 2"])
    follow(browser, "+ ΓΣΕΕ")
    assert texts(browser, "#compared li") == ["Λάρισα 22 articles ✕", "ΓΣΕΕ 2 articles ✕"]
    lines = browser.find_elements("css selector", ".chart polyline")
    assert len({line.value_of_css_property("stroke") for line in lines}) == 2
    click_mark(browser, "ΓΣΕΕ, 2004-03: 1 article")
    assert texts(browser, ".hit h3") == ["Λιμάνι στον Βόλο"]


@pytest.mark.parametrize(
    ("language", "before", "role"),
    [
        ("el", "είπε ο πρόεδρος της Ν.Δ. ", "πρόεδρος της Ν.Δ."),
        ("el", "του κυβερνητικού εκπροσώπου ", "κυβερνητικός εκπρόσωπος"),
        ("el", "Ο ΠΡΩΘΥΠΟΥΡΓΟΣ κ. ", "πρωθυπουργός"),
        ("el", "η υπουργός Υγείας και Πρόνοιας, ", "υπουργός Υγείας και Πρόνοιας"),
        ("el", "ο υπουργός και ο ", None),
        ("el", "ο δικηγόρος της ", None),
        ("el", "είπε ο υπουργός. Ο κ. ", None),
        ("el", "ο πρόεδρος του ΟΤΕ. Ο ", None),
        ("el", "ο πρόεδρος της Ν.Δ. Τον ", None),
        ("el", "ο υπουργός συνάντησε χθες ", None),
        ("el", "της κυβέρνησης ", None),
        ("en", "said former Prime Minister ", "former prime minister"),
        ("en", "the leader of the Labour Party, Mr ", "leader of the Labour Party"),
        ("es", "el ex presidente del Gobierno, ", "ex presidente del Gobierno"),
        ("pt", "o primeiro-ministro ", "primeiro-ministro"),
        ("de", "der Kanzler ", None),
    ],
)
def test_roles_are_read_from_the_words_before_a_name(language, before, role):
    assert role_in(before, Language(language)) == role


def test_a_role_is_not_given_to_the_next_person(tmp_path):
    Nights(tmp_path).commit(document("a", "Ο υπουργός [P Άλφας], [P Βήτας] και άλλοι."))
    read = [Archive(tmp_path).finder().document("a")]
    assert (roles(read, "P/Άλφας"), roles(read, "P/Βήτας")) == ([("υπουργός", 1)], [])
