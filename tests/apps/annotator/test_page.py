from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from onoma.apps.annotator.finding import in_words
from onoma.apps.annotator.project import CHECK
from onoma.apps.annotator.session import Item
from onoma.apps.annotator.views import annotator
from onoma.apps.web import running
from onoma.models import load
from onoma.models.active.pool import NO_NAME, Span
from onoma.models.examples import Example

TEXT = "Ήρθε 😀 ο Νίκος Βάρδας στην Άρτα <b>χθες</b>.\nΈφυγε για τον Βόλο."
MATCHES = [
    Example(f"Ο Ολυμπιακός νίκησε την ΑΕΚ με {goals} γκολ. Ο ΠΑΟΚ πάει στην Ισπανία.", (), "sport")
    for goals in range(2, 9)
]
# Whether the middle of an element is on screen, with nothing over it.
SEEN = """
const box = arguments[0].getBoundingClientRect();
const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth
    && arguments[0].contains(top);
"""


class Page:
    """A browser's tab, and the server behind it."""

    def __init__(self, browser):
        self.browser, self.port, self.server = browser, 0, ExitStack()

    def serve(self, session):
        """Start the server, or start it again on the same port."""
        self.server.close()
        self.session = session
        self.server.enter_context(session.learning())
        url = self.server.enter_context(running(annotator(session), self.port))
        self.port = urlsplit(url).port
        return url

    def open(self, session):
        self.browser.get(self.serve(session))
        self.until(self.turn)
        return self

    def until(self, condition):
        return WebDriverWait(self.browser, 30, 0.03).until(lambda _: condition())

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def every(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, name):
        return self[f"#{name}"].text

    def turn(self):
        return self.browser.execute_script("return document.body.dataset.turn")

    def read(self):
        """Wait until the question takes an answer."""
        self.until(lambda: self.every("body[data-ready]"))

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def moving(self, act):
        """Read the question, do something that moves to another, and wait for that."""
        self.read()
        turn = self.turn()
        act()
        self.until(lambda: self.turn() != turn)

    def press(self, *keys):
        self.moving(lambda: self.type(*keys))

    def click(self, selector):
        self.moving(self[selector].click)

    def find(self, phrase):
        self["#phrase"].clear()
        self["#phrase"].click()
        self.press(phrase, Keys.ENTER)

    def stored(self):
        """The answers that hold."""
        with self.session.lock:
            ledger = self.session.ledger
            return [in_words(ledger, answer) for answer in ledger.standing().values()]

    def listed(self, count):
        self.until(lambda: self.text("total").startswith(f"{count} answer"))
        self.until(lambda: not self.every("#rows[aria-busy]"))  # Each key asks again.
        return [row.text for row in self.every("#rows mark")]


def tab(browser):
    page = Page(browser)
    with page.server:
        yield page


@pytest.fixture
def blank(browser):
    yield from tab(browser)


@pytest.fixture
def page(blank, open_session):
    return blank.open(open_session([Example(TEXT, (), "<i>a</i>")], "passive"))


@pytest.fixture
def each_page(each_browser, open_session):
    """`page`, in both browsers."""
    for page in tab(each_browser):
        yield page.open(open_session([Example(TEXT, (), "<i>a</i>")], "passive"))


def test_one_key_accepts_retypes_skips_or_undoes(each_page):
    page = each_page
    assert (page.text("context"), page.text("source")) == (TEXT, "<i>a</i>")
    accepted = page.text("chosen")
    assert accepted.startswith("Ήρθε") and page.text("guess") == "Not a name?"
    page.press(Keys.ENTER)
    skipped = page.text("chosen")
    page.press("s")
    retyped = page.text("chosen")
    page.press("2")
    said = [(accepted, "not a name"), (skipped, "skipped"), (retyped, "ORGANIZATION")]
    assert page.stored() == said and page.text("answers") == "2"
    page.press("u")
    assert (page.text("chosen"), len(page.stored()), page.text("answers")) == (retyped, 2, "1")


def test_arrows_mend_both_edges_but_not_past_the_paragraph(each_page):
    page = each_page
    page.find("βαρδας")
    keys = ActionChains(page.browser).key_down(Keys.SHIFT).send_keys(Keys.LEFT).key_up(Keys.SHIFT)
    keys.send_keys(Keys.RIGHT * 15).perform()
    assert page.text("chosen") == "Νίκος Βάρδας στην Άρτα <b>χθες</b>."
    page.press(Keys.LEFT * 15, Keys.RIGHT, "1")
    assert page.stored() == [("Νίκος Βάρδας", "PERSON")]


def test_the_mouse_marks_words_and_enter_then_still_accepts(each_page):
    page, words = each_page, each_page.every("[data-at]")
    drag = ActionChains(page.browser, duration=0).click_and_hold(words[4]).move_to_element(words[3])
    drag.release().perform()
    page.click("button[data-type=PERSON]")
    guess = page.text("guess")
    page.press(Keys.ENTER)
    first, (_, second) = page.stored()
    assert first == ("Νίκος Βάρδας", "PERSON") and f"{second}?".lower() == guess.lower()


def test_a_second_click_or_enter_answers_nothing(each_page):
    page = each_page
    page.read()
    mouse = ActionChains(page.browser, duration=0)
    page.moving(mouse.click(page["#accept"]).pause(0.15).click().perform)
    keys = ActionChains(page.browser).send_keys(Keys.ENTER).pause(0.15).send_keys(Keys.ENTER)
    page.moving(keys.perform)
    page.read()
    assert len(page.stored()) == 2


def test_enter_held_on_a_focused_button_answers_once(page):
    page.read()
    page.browser.execute_script("arguments[0].focus()", page["#accept"])
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "text": "\r"}
    for repeat in (False, True, True):
        page.browser.execute_cdp_cmd("Input.dispatchKeyEvent", {**enter, "autoRepeat": repeat})
        page.until(lambda: page.text("answers") != "0")
        page.read()
    assert len(page.stored()) == 1


def test_typing_after_a_failed_find_stays_in_the_box(each_page):
    page = each_page
    page.press("0")
    page["#phrase"].send_keys("Σπάρτη")
    for submit in (lambda: page.type(Keys.ENTER), page["#search button"].click):
        page.read()
        phrase = page["#phrase"].get_property("value")
        submit()
        page.until(lambda phrase=phrase: phrase in page.text("notice"))
        page.type("us1")
        assert page["#phrase"].get_property("value") == "us1"
    assert page.text("answers") == "1" and len(page.stored()) == 1


def test_find_counts_its_places_and_can_be_cancelled(blank, open_session):
    page = blank.open(open_session(MATCHES))
    before = page.text("chosen")
    page.find("παοκ")
    assert page.text("reason") == "1 of 5 · found in 7 places"
    page.press("2")
    assert page.text("reason").startswith("2 of 5")
    page.press(Keys.ESCAPE)
    assert page.text("chosen") == before and not page["#cancel"].is_displayed()
    assert page.stored() == [("ΠΑΟΚ", "ORGANIZATION")] and not page.session.still_found


def test_a_tab_left_open_while_a_type_is_added_answers_what_it_shows(blank, open_session):
    page = blank.open(open_session(MATCHES))
    old, session = page.turn(), open_session(added=["TEAM"])
    session.item = Item(Span(1, 2, session.ledger.start.types.index("TEAM")), "doubt")
    page.serve(session)
    page.until(lambda: page.turn() != old)
    assert (page.text("chosen"), page.text("guess")) == ("Ολυμπιακός", "TEAM?")
    assert "afresh" in page.text("notice") and page["button[data-type=TEAM]"].text == "4 TEAM"
    page.press(Keys.ENTER)
    assert page.stored() == [("Ολυμπιακός", "TEAM")]


def test_a_question_that_cannot_be_drawn_takes_no_answer(page):
    page.browser.execute_script("arguments[0].replaceChildren = null", page["#context"])
    page.read()
    page.type("0")
    page.until(lambda: "TypeError" in str(page.browser.get_log("browser")))
    ActionChains(page.browser).pause(0.7).send_keys("1", Keys.ENTER, "s").pause(0.2).perform()
    page.browser.refresh()
    page.browser.get_log("browser")
    assert len(page.stored()) == 1


def test_an_older_answer_is_searched_for_changed_and_withdrawn(each_page):
    page = each_page
    for phrase, key in (("Άρτα", "1"), ("Βόλο", "3")):
        page.find(phrase)
        page.press(key)
    page["#list"].click()
    assert page.listed(2) == ["Βόλο", "Άρτα"] and "<b>χθες</b>" in page.text("rows")
    page.type("αρτ pers")
    assert page.listed(1) == ["Άρτα"]
    page.click("#rows button")
    assert (page.text("chosen"), page.text("guess")) == ("Άρτα", "PERSON?")
    page.press("3")
    assert page.stored() == [("Άρτα", "LOCATION"), ("Βόλο", "LOCATION")]
    page["#list"].click()
    assert page.listed(0) == []
    page["#filter"].send_keys(Keys.BACKSPACE * 5)
    page.listed(1)
    page.click("#rows button")
    assert "Withdraw" in page.text("skip")
    page.click("#skip")
    assert page.stored() == [("Βόλο", "LOCATION")] and page.text("answers") == "1"


def test_a_dropped_article_is_asked_about_no_more_until_it_is_restored(page):
    page.press("1")
    before = page.stored()
    page.click("#drop")
    assert page["#done"].is_displayed() and not len(page.session.ledger.labels)
    page["#list"].click()
    assert page.listed(0) == ["<i>a</i>"] and page.text("answers") == "0"
    assert page.text("total") == "0 answers, and 1 skipped or dropped"
    page.click("#rows button")
    assert page.stored() == before and page.text("context") == TEXT


def test_the_curve_shows_the_starting_model_on_the_same_checks(blank, open_session):
    session = open_session(MATCHES, start=load("el"))
    place = session.ledger.start.types.index("LOCATION")
    for first in session.ledger.pool.tokens.first[:-1].tolist():
        for span in (Span(first, first + 1, NO_NAME), Span(first + 13, first + 14, place)):
            session.item = Item(span, CHECK)
            with session.lock:
                session.answer(span)
    page = blank.open(session)
    assert [figure.text for figure in page.every(".legend b")][:2] == ["100%", "100%"]
    assert len(page.every("#curve polyline")) == 2
    assert page.text("checks") == "Both on the same 7 spot checks. Left out as trivial: 7."
    assert page.text("advice").startswith("Go on: it takes 20 spot checks")


def test_a_new_user_is_told_the_task_and_the_types(page):
    assert page["#question h1"].text == "What are the marked words?"
    assert "Accept its guess" in page.text("guide")
    assert "even if named after a place" in page["#counts [data-type=ORGANIZATION]"].text


def test_a_stalled_server_is_not_shown_as_saved(page):
    page.read()
    with page.session.lock:
        page.type("0")
        assert page.text("status") == "Saving…"
        page.until(lambda: "did not confirm" in page.text("notice"))
        assert page.text("status") == "No reply from the server"
    page.until(lambda: page.text("status").startswith("Saved"))
    assert page.text("answers") == "1" and len(page.stored()) == 1
    assert "saved after all" in page.text("notice")


def test_an_answer_lost_to_a_restart_is_not_shown_as_saved(page, open_session):
    page.read()
    page.server.close()
    page.type("0")
    page.until(lambda: "did not confirm" in page.text("notice"))
    page.moving(lambda: page.serve(open_session()))
    assert "was not saved" in page.text("notice") and page.text("status") == "Not saved"
    page.press("0")
    assert page.text("status").startswith("Saved") and len(page.stored()) == 1


def test_a_phone_shows_every_button_and_the_notice(phone, blank, open_session):
    page = blank.open(open_session(MATCHES, start=load("el"), added=["TEAM"]))
    parts = page.every(".chosen, #accept, #types button, #tools button, #search button, #status")
    assert [part.text for part in parts if not phone.execute_script(SEEN, part)] == []
    assert phone.execute_script("return document.documentElement.scrollWidth") == 360
    page.read()
    with page.session.lock:
        page.session.answer(None)
    phone.execute_script("scrollTo(0, 150); document.getElementById('accept').click()")
    page.until(lambda: page.text("notice"))
    assert phone.execute_script(SEEN, page["#notice"]) and page.text("answers") == "0"
    phone.execute_script("scrollTo(0, 0)")
    assert phone.execute_script(SEEN, page["#phrase"])
