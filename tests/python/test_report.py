"""The report, in a real browser."""

import shutil

import numpy as np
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


def test_the_methods_paragraph_follows_a_methods_own_settings(study, tmp_path):
    cli("rank", **study.files, method="gsea:gsea-weight=0", out=tmp_path / "own")
    cli("rank", **study.files, method="gsea", gsea_weight=0, out=tmp_path / "shared")
    page = (tmp_path / "own/report.html").read_text()
    assert "weight 0" in page
    assert "GSEA has its own FDR" in page
    own, shared = (next((tmp_path / name).glob("figures/*1_running_score.svg")) for name in ("own", "shared"))
    assert own.read_text() == shared.read_text()


def test_camera_leads_with_a_set_that_it_calls_significant(study, tmp_path):
    frame = study.frame.copy()
    shared = np.random.default_rng(2).normal(size=40)
    shared[1::2] += shared[::2].mean() - shared[1::2].mean() + 0.6
    frame.loc[study.sets["SET29"]] += 4 * shared
    frame.iloc[:12, 1::2] -= 0.7
    frame.to_csv(tmp_path / "x.tsv", sep="\t")
    job = {**study.files, "expression": tmp_path / "x.tsv", "scale": "as-is", "method": "camera"}
    printed = cli("rank", **job, out=tmp_path / "out").stdout
    results = table(tmp_path / "out/results.tsv")
    assert results["fdr"][0] < 0.05 < results["fdr_correlated"][0]
    first = results["set"][results["fdr_correlated"] < 0.05].iloc[0]
    assert f"The strongest is {first}" in (tmp_path / "out/report.html").read_text()
    assert printed[printed.index("SET") :].startswith(first)
