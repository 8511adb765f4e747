import os
import shutil
from pathlib import Path

import pytest

from tests.conftest import require

CHROMIUM_FLAGS = [
    "--headless",
    "--window-size=1280,900",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    # The rest keep it off the network.
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FIREFOX_PREFERENCES = {
    # With no names resolved and no proxy, it reaches only the addresses that a test gives it.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
GECKODRIVER = Path(__file__).parents[2] / "build" / "geckodriver" / "bin"
"""Where .ci/install-geckodriver puts it."""

# With both paths given Selenium has nothing to fetch; this makes sure that it never tries.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def start_chromium(profile):
    """The installed Chromium under Selenium, with its profile in that folder."""
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    require(program and driver, "chromium and chromedriver are not both on PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in [*CHROMIUM_FLAGS, f"--user-data-dir={profile}"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """Chromium, started once. Tests ask for `browser`."""
    with start_chromium(tmp_path_factory.mktemp("chromium")) as started:
        yield started


@pytest.fixture
def browser(chromium):
    """A Selenium driver. A script error or a breach of the security policy fails the test."""
    yield chromium
    faults = [entry for entry in chromium.get_log("browser") if entry["source"] != "network"]
    chromium.get("about:blank")
    assert not faults


@pytest.fixture(scope="session")
def firefox():
    """Firefox, started once, with its scripts' errors in `faults`. Tests ask for `each_browser`."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver", path=GECKODRIVER) or shutil.which("geckodriver")
    require(program and driver, "install firefox-esr, and run .ci/install-geckodriver")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    for flag in ("--headless", "--width=1280", "--height=900"):
        options.add_argument(flag)
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as started:
        started.faults = []
        started.script.add_javascript_error_handler(started.faults.append)
        yield started


@pytest.fixture(params=["chromium", "firefox"])
def each_browser(request):
    """Like `browser`, for a main flow: the test runs in Chromium and again in Firefox."""
    if request.param == "chromium":
        yield request.getfixturevalue("browser")
        return
    firefox = request.getfixturevalue("firefox")
    firefox.faults.clear()
    yield firefox
    faults = [fault.text for fault in firefox.faults]
    firefox.get("about:blank")
    assert not faults


@pytest.fixture
def phone(browser):
    """`browser` with the screen of a small phone, which is narrower than any window can be."""
    screen = {"width": 360, "height": 560, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    yield browser
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
