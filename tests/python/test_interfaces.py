"""The command line, Python and R are one product."""

import json
import subprocess
import sys

import pandas as pd
import pytest
from conftest import ANALYSES, ENVIRONMENT, PROGRAM, ROOT, cli, contents, table

import setsift


def run_in_r(command, options):
    def literal(value):
        if isinstance(value, list):
            return f"c({', '.join(map(literal, value))})"
        return json.dumps(value if isinstance(value, int) else str(value))

    arguments = ", ".join(f"{name} = {literal(value)}" for name, value in options.items())
    check = """
        for (name in names(Filter(is.data.frame, unclass(result)))) {
          saved <- read.delim(file.path(out, paste0(name, ".tsv")), check.names = FALSE)
          stopifnot(identical(dim(saved), dim(result[[name]])))
          for (i in which(vapply(result[[name]], is.numeric, TRUE))) {
            stopifnot(all.equal(as.numeric(saved[[i]]), as.numeric(result[[name]][[i]]), tolerance = 1e-5))
          }
        }"""
    script = f"result <- setsift::sift_{command}({arguments}); out <- {literal(options['out'])}; {check}"
    subprocess.run(["Rscript", "-e", script], env=ENVIRONMENT, check=True)


def results_in(folder):
    return {name: data for name, data in contents(folder).items() if name not in ("run.json", "report.html")}


def assert_alike(command, options, folder):
    cli(command, **options, out=folder / "cli")
    result = getattr(setsift, command)(**options, out=folder / "python")
    run_in_r(command, {**options, "out": folder / "r"})
    assert results_in(folder / "cli")
    assert results_in(folder / "cli") == results_in(folder / "python") == results_in(folder / "r")
    return result


@pytest.mark.parametrize("command", ANALYSES)
def test_every_analysis_gives_the_same_bytes_in_every_language(command, study, tmp_path):
    result = assert_alike(command, study.jobs()[command], tmp_path)
    for name in result.table_names:
        returned, saved = getattr(result, name), table(tmp_path / "cli" / f"{name}.tsv")
        assert returned.shape == saved.shape
        numbers = returned.select_dtypes("number").astype(float)
        pd.testing.assert_frame_equal(numbers, saved[numbers.columns].astype(float), check_index_type=False)


def test_merged_shards_are_the_whole_study_in_every_language(study, tmp_path):
    job = study.jobs()["simulate"]
    shards = [tmp_path / f"shard{i}" for i in (1, 2, 3)]
    for i, shard in enumerate(shards, 1):
        cli("simulate", **job, shard=f"{i}/3", out=shard)
    assert_alike("merge", {"shards": shards}, tmp_path)
    cli("simulate", **job, out=tmp_path / "whole")
    assert results_in(tmp_path / "whole") == results_in(tmp_path / "cli")


def test_report_and_plot_agree_in_every_language(study, tmp_path):
    cli("rank", **study.files, out=tmp_path / "run")
    original = contents(tmp_path / "run")
    assert_alike("plot", {"set": "SET07", "folder": tmp_path / "run"}, tmp_path)
    for rebuild in (
        lambda run: cli("report", folder=run),
        setsift.report,
        lambda run: subprocess.run(["Rscript", "-e", f"setsift::sift_report('{run}')"], env=ENVIRONMENT, check=True),
    ):
        (tmp_path / "run" / "report.html").unlink()
        rebuild(tmp_path / "run")
        assert contents(tmp_path / "run") == original


def test_the_options_of_python_r_and_the_docs_are_the_cores():
    subprocess.run([sys.executable, "scripts/generate_interfaces.py", PROGRAM, "--check"], cwd=ROOT, check=True)
