import socket
import urllib.request
from urllib.parse import urlsplit

import pytest
from flask import render_template_string, request

from onoma.apps.web import create_app, running
from onoma.common.errors import OnomaError

PAGE = """{% extends "base.html" %}{% block content %}
<p id="said">{{ said }}</p><form method="post" action="/save"><button>Save</button></form>
{% endblock %}"""


@pytest.fixture
def app():
    app = create_app(__name__)
    app.saved = []

    @app.get("/")
    def page():
        if "fault" in request.args:
            raise OnomaError(request.args["fault"])
        return render_template_string(PAGE, said=request.args.get("said", ""))

    @app.post("/save")
    def save():
        app.saved.append(request.get_data())
        return "saved"

    return app


@pytest.mark.parametrize("path", ["/", "/web/onoma.css"])
@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:8000", 200),
        ("localhost:9999", 200),
        ("news.example", 400),
        ("localhost.news.example:8000", 400),
    ],
)
def test_only_loopback_names_are_answered(app, path, host, status):
    with app.test_client().get(path, headers={"Host": host}) as response:
        assert response.status_code == status


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({}, True),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "http://news.example"}, False),
        ({"Origin": "http://localhost:81"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Host": "news.example", "Origin": "http://news.example"}, False),
    ],
)
def test_only_the_page_itself_may_write(app, headers, allowed):
    response = app.test_client().post("/save", headers=headers)
    assert (response.status_code == 200, len(app.saved)) == (allowed, allowed)


def test_a_large_request_is_refused(app):
    assert app.test_client().post("/save", data=b"x" * 2_000_000).status_code == 413


def test_a_users_error_is_a_page_with_its_message_escaped(app):
    response = app.test_client().get("/?fault=no <b>such</b> date")
    assert response.status_code == 400
    assert "no &lt;b&gt;such&lt;/b&gt; date" in response.text
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_the_server_holds_its_port_only_while_running(app):
    with running(app) as url:
        address = urlsplit(url)
        assert address.hostname == "127.0.0.1"
        with urllib.request.urlopen(url) as response:
            assert response.status == 200
        with pytest.raises(OnomaError, match="--port"), running(app, address.port):
            pass
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((address.hostname, address.port))


def test_a_browser_gets_styled_escaped_text_and_may_write(app, browser):
    from selenium.webdriver.support.wait import WebDriverWait

    with running(app) as url:
        browser.get(f"{url}/?said=<i>Αθήνα</i>")
        assert browser.find_element("id", "said").text == "<i>Αθήνα</i>"
        brand = browser.find_element("css selector", ".brand")
        assert brand.value_of_css_property("display") == "flex"
        browser.find_element("tag name", "button").click()
        WebDriverWait(browser, 10).until(lambda _: app.saved)
