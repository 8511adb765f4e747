"""What a user does in a browser, and what they then see."""

import csv
import io
from contextlib import contextmanager

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from onoma.apps.explorer.views import explorer
from onoma.apps.search.archive import Archive
from onoma.apps.web import running


def serving(location):
    return running(explorer(Archive(location)))


def one(browser, selector):
    return browser.find_element("css selector", selector)


def texts(browser, selector):
    """The visible text of each match, with single spaces."""
    script = """return [...document.querySelectorAll(arguments[0])]
        .map(element => element.innerText ?? element.textContent)"""
    return [" ".join(text.split()) for text in browser.execute_script(script, selector)]


def wait(browser, condition):
    WebDriverWait(browser, 20, 0.05, [WebDriverException]).until(lambda _: condition())


@contextmanager
def loading(browser):
    """Wait for the page that the block leads to."""
    browser.execute_script("document.body.dataset.left = true")
    yield
    # Between two pages Firefox may show an empty one.
    arrived = """return document.readyState == 'complete'
        && !!document.querySelector('main') && !document.body.dataset.left"""
    wait(browser, lambda: browser.execute_script(arrived))


def press(browser, *keys):
    """Type wherever the focus is."""
    ActionChains(browser).send_keys(*keys).perform()


def enter(browser, *keys):
    """Type, press Enter, and wait for the next page."""
    with loading(browser):
        press(browser, *keys, Keys.ENTER)


def fill(browser, selector, text):
    field = one(browser, selector)
    field.clear()
    field.click()
    press(browser, text)


def follow(browser, text, within="main"):
    """Click the first link that has this text."""
    link = one(browser, within).find_element("partial link text", text)
    with loading(browser):
        link.click()


def click_mark(browser, label):
    """Click the bar or point of a chart that has this tooltip."""
    marks = browser.find_elements("css selector", ".chart a > :is(rect, circle)")
    with loading(browser):
        marks[texts(browser, ".chart title").index(label)].click()


def tab_to(browser, text):
    """Gives how many presses it took."""
    passed = []
    while len(passed) < 60:
        press(browser, Keys.TAB)
        passed.append(
            " ".join(browser.execute_script("return document.activeElement.innerText").split())
        )
        if passed[-1].startswith(text):
            return len(passed)
    pytest.fail(f"The Tab key does not reach {text}, but only {passed}")


def spreadsheet(content, separator=";"):
    """The rows of a CSV file as Excel reads them, where that is the list separator."""
    assert content.startswith(b"\xef\xbb\xbf")  # Without it Excel assumes Windows-1253.
    lines = io.StringIO(content.decode("utf-8-sig"), newline="")
    header, *rows = csv.reader(lines, delimiter=separator)
    return [dict(zip(header, row, strict=True)) for row in rows]
