"""Whatever goes wrong, the result is whole files or a clear error, and nothing earlier is lost."""

import fcntl
import os
import resource
import signal
import subprocess
import time

import numpy as np
import pytest
from conftest import ANALYSES, cli, contents, words


def limit(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


def start(command, **options):
    return subprocess.Popen(words(command, **options), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.mark.parametrize("command", ANALYSES)
def test_a_failed_rerun_leaves_the_earlier_results(command, study, tmp_path):
    job = {**study.jobs()[command], "out": tmp_path}
    (tmp_path / "mine.txt").write_text("kept")
    cli(command, **job)
    earlier = contents(tmp_path)

    assert "cannot write" in cli(command, 1, limit(resource.RLIMIT_FSIZE, 300), **job).stderr
    assert contents(tmp_path) == earlier

    descriptor = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    assert "another run" in cli(command, 2, **job).stderr
    os.close(descriptor)
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize("command", ANALYSES)
def test_a_rerun_clears_up_after_a_kill_while_writing(command, study, tmp_path):
    out = tmp_path / "out"
    job = {**study.jobs()[command], "out": out}
    cli(command, **job)
    earlier = contents(out)
    process = start(command, **job)
    while process.poll() is None and not (out / ".setsift-staging").exists():
        pass
    process.kill()
    process.wait()
    assert all(data == earlier[name] for name, data in contents(out).items() if not name.startswith("."))
    cli(command, **job)
    assert contents(out) == earlier


@pytest.mark.parametrize("command", ANALYSES)
def test_a_folder_that_takes_no_files_is_refused_at_once(command, study):
    assert "--out" in cli(command, 2, **study.jobs()[command], out=study.files["sets"] / "below").stderr


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_study_resumes_to_the_same_bytes(ending, study, tmp_path):
    job = {**study.jobs()["simulate"], "repeats": 40, "out": tmp_path / "out"}
    cli("simulate", **job)
    whole = contents((tmp_path / "out").rename(tmp_path / "whole"))
    process = start("simulate", **job)
    checkpoint = tmp_path / "out" / "checkpoint.txt"
    wait_until(lambda: checkpoint.exists() and checkpoint.read_text().count("\n") > 3)
    process.send_signal(ending)
    assert process.wait() == (130 if ending == signal.SIGINT else -9)
    assert "checkpoint" in cli("rank", 2, **study.files, out=tmp_path / "out").stderr
    assert "resumed" in cli("simulate", **job).stderr
    assert contents(tmp_path / "out") == whole


def test_a_memory_cap_gives_a_clear_error(tmp_path):
    row = "\t".join(map(str, np.arange(5000) % 9 + 1))
    (tmp_path / "x.tsv").write_text("gene\t" + "\t".join(f"S{i}" for i in range(5000)) + "\n")
    with (tmp_path / "x.tsv").open("a") as file:
        file.writelines(f"G{i}\t{row}\n" for i in range(4000))
    job = {"expression": tmp_path / "x.tsv", "threads": 1, "out": tmp_path / "out"}
    assert "out of memory" in cli("normalize", 1, limit(resource.RLIMIT_AS, 120 << 20), **job).stderr
    assert not (tmp_path / "out").exists()


def test_a_rerun_removes_stale_files_and_spares_a_model(study, tmp_path):
    cli("rank", **study.files, out=tmp_path / "out")
    cli("normalize", **study.cohort, out=tmp_path / "out")
    assert not (tmp_path / "out" / "results.tsv").exists()
    cli("simulate", **study.jobs()["simulate"], out=tmp_path / "study")
    for command, job in (("rank", study.files), ("merge", {"shards": tmp_path / "study"})):
        assert "trained model" in cli(command, 2, **job, out=study.folder / "trained").stderr
