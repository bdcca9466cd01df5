"""Runs the manual's examples. A block that cannot run in a test, such as an installation, is marked `text`."""

import re
import subprocess
import sys

import pytest
from conftest import ENVIRONMENT, ROOT, contents

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["bash", "-e"], "python": [sys.executable], "r": ["Rscript"]}


def code(page, language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M))


@pytest.fixture
def checkout(tmp_path):
    for name in ("examples", "workflow", "build"):
        (tmp_path / name).symlink_to(ROOT / name)
    return tmp_path


def shell(script, folder):
    done = subprocess.run(["bash", "-ec", script], cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("page", "language"),
    [pytest.param(page, kind, id=f"{page.stem}-{kind}") for page in PAGES for kind in RUNNERS if code(page, kind)],
)
def test_examples_run(page, language, checkout):
    (checkout / "script").write_text(code(page, language))
    shell(" ".join([*RUNNERS[language], "script"]), checkout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere_and_cpp_is_from_the_compiled_examples(page):
    for target in re.findall(r"\w\]\((?!http|#)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
    compiled = "".join(path.read_text() for path in (ROOT / "examples").rglob("*.cpp"))
    assert code(page, "cpp") in compiled


def test_folders_depend_one_way_in_the_order_of_the_architecture_page():
    rows = re.findall(r"^\| (`\w+`[^|]*) \|", (ROOT / "docs/architecture.md").read_text(), re.M)
    level = {folder: i for i, row in enumerate(rows) for folder in re.findall(r"`(\w+)`", row)}
    assert set(level) == {path.name for path in (ROOT / "src").iterdir()}
    for path in (ROOT / "src").glob("*/*"):
        for folder in set(re.findall(r'^#include "(\w+)/', path.read_text(), re.M)) - {"setsift", path.parent.name}:
            assert level[folder] < level[path.parent.name], f"{path} includes {folder}"


def test_the_workflow_gives_what_one_run_gives(checkout):
    shell("snakemake -s workflow/Snakefile --configfile workflow/example.yaml --cores 2", checkout)
    inputs = "--expression examples/bcr_abl/expression.tsv.gz --sets hallmark"
    shell(f"setsift simulate {inputs} --per-bin 1 --sample-sizes 20,30 --repeats 2 --out whole", checkout)
    assert contents(checkout / "results/study/merged")["runs.tsv"] == contents(checkout / "whole")["runs.tsv"]
