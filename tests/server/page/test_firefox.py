"""The core of the page in a second browser."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By

from tests.readers import newly_bold
from tests.server.decks import PLAIN
from tests.server.support import wait_until


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not program or not (driver := shutil.which("geckodriver")):
        pytest.skip("Firefox and geckodriver are not both installed")
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    with Firefox(options, FirefoxService(driver)) as firefox:
        firefox.set_window_size(1280, 800)
        firefox.implicitly_wait(30)
        yield firefox


def test_typing_dragging_copying_reloading_and_downloading(firefox, server, tmp_path):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def word(text):
        return firefox.find_element(By.XPATH, f"//*[@id='slide']//*[@role='button'][.='{text}']")

    def shows(*marked):
        script = "return [...document.querySelectorAll('.marked')].map((word) => word.textContent)"
        wait_until(lambda: firefox.execute_script(script) == list(marked))

    def with_control(key):
        ActionChains(firefox).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def violations():
        firefox.execute_script(Axe().axe_script)
        return firefox.execute_script("return axe.run().then(({ violations }) => violations)")

    firefox.get(server.url)
    find("[data-ready] #text").send_keys("We use TCP/IP daily")
    word("daily")
    ActionChains(firefox, duration=0).drag_and_drop(word("TCP"), word("IP")).perform()
    word("daily").click()
    with_control("z")
    shows("TCP", "/", "IP")
    find("#copy").click()
    wait_until(lambda: "Copied" in find("#status").text)
    find("#text").click()
    with_control("a")
    with_control("v")
    wait_until(lambda: find("#text").get_property("value") == "We use **TCP/IP** daily")
    assert violations() == []

    (deck := tmp_path / "talk.pptx").write_bytes(PLAIN)
    find("#file").send_keys(str(deck))
    word("Most").click()
    firefox.refresh()
    shows("Most", "restore")
    assert violations() == []
    find("#download").click()
    saved = tmp_path / "talk.emphasized.pptx"
    wait_until(lambda: saved.exists() and saved.stat().st_size)
    assert newly_bold(".pptx", PLAIN, saved.read_bytes()) == "Mostrestorecopies"
