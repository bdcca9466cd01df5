"""The report, in a real browser."""

import shutil

import pytest
from conftest import ANALYSES, cli, table, write_sets
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def show(browser, folder, width=1200):
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.get((folder / "report.html").as_uri())
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


@pytest.mark.parametrize("command", [name for name in ANALYSES if name != "normalize"])
def test_every_report_opens_offline_and_fits_a_phone(command, browser, study, tmp_path):
    cli(command, **study.jobs()[command], out=tmp_path)
    show(browser, tmp_path, 375)
    assert browser.find_elements(By.CSS_SELECTOR, "svg, table")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 375


def test_the_table_is_searched_and_sorted_by_keyboard(browser, study, tmp_path):
    cli("rank", **study.files, out=tmp_path)
    show(browser, tmp_path)
    search = browser.find_element(By.CSS_SELECTOR, "input[type=search]")
    results = search.find_element(By.XPATH, "following::table[1]")

    def names():
        rows = results.find_elements(By.CSS_SELECTOR, "tbody tr")
        return [word for row in rows for word in row.text.split() if word.startswith("SET")]

    assert names()[0] == "SET00"
    search.send_keys("set2")
    assert sorted(names()) == [f"SET2{i}" for i in range(10)]
    results.find_element(By.XPATH, ".//th//button[starts-with(., 'Set')]").send_keys(Keys.ENTER)
    assert names() == sorted(names())


def test_names_stay_text(browser, study, tmp_path):
    names = ["</script><script>window.ran=1</script>", "=1+1", "../x", '<img src=x onerror="window.ran=1">']
    sets = write_sets(tmp_path / "s.gmt", {name: study.sets["SET00"][i:] for i, name in enumerate(names)})
    cli("rank", **{**study.files, "sets": sets}, min_size=5, out=tmp_path / "out")
    show(browser, tmp_path / "out")
    assert browser.execute_script("return window.ran") is None
    assert all(name in browser.find_element(By.TAG_NAME, "body").text for name in names)
    assert {path.name for path in tmp_path.iterdir()} == {"s.gmt", "out"}
    assert not any(name.startswith("=") for name in table(tmp_path / "out" / "results.tsv")["set"])
