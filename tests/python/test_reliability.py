"""Whatever goes wrong, the result is whole files or a clear error, and nothing earlier is lost."""

import ctypes
import fcntl
import os
import resource
import signal
import subprocess
import time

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


def obey_permissions():
    """Root may write anywhere, until it drops CAP_DAC_OVERRIDE."""
    drop_from_bounding_set, dac_override = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override)


def visible(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(".")}


@pytest.fixture(params=[*ANALYSES, "merge", "plot", "report"])
def rerun(request, study, tmp_path):
    """A command, its options, and the folder that it has filled once."""
    command, out, source = request.param, tmp_path / "out", tmp_path / "source"
    out.mkdir()
    (out / "mine.txt").write_text("kept")
    if command == "merge":
        cli("simulate", **study.jobs()["simulate"], out=source)
        job = {"shards": source, "out": out}
    elif command == "plot":
        cli("rank", **study.files, out=source)
        job = {"folder": source, "set": "SET00", "out": out}
    elif command == "report":
        cli("rank", **study.files, out=out)
        job = {"folder": out}
    else:
        job = {**study.jobs()[command], "out": out}
    cli(command, **job)
    return command, job, out


def test_a_failed_rerun_leaves_the_earlier_results(rerun):
    command, job, out = rerun
    earlier = contents(out)

    assert "File too large" in cli(command, 1, limit(resource.RLIMIT_FSIZE, 300), **job).stderr
    assert contents(out) == earlier

    out.chmod(0o555)
    assert "cannot be written to" in cli(command, 2, obey_permissions, **job).stderr
    out.chmod(0o755)

    descriptor = os.open(out, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    assert "another run" in cli(command, 2, **job).stderr
    os.close(descriptor)
    assert contents(out) == earlier


def test_a_rerun_clears_up_after_a_kill_while_writing(rerun):
    command, job, out = rerun
    earlier = contents(out)
    process = start(command, **job)
    while process.poll() is None and not (out / ".setsift-staging").exists():
        pass
    process.kill()
    process.wait()
    assert all(data == earlier[name] for name, data in visible(out).items())
    cli(command, **job)
    assert contents(out) == earlier


def test_two_runs_at_once_leave_one_whole_result(rerun):
    command, job, out = rerun
    earlier = contents(out)
    processes = [start(command, **job) for _ in range(2)]
    assert sorted(process.wait() for process in processes) in ([0, 0], [0, 2])
    assert contents(out) == earlier


def test_any_memory_cap_gives_the_results_or_says_so(rerun):
    command, job, out = rerun
    earlier = contents(out)
    refusals = 0
    for kilobytes in range(1024, 200_000, 512):
        capped = limit(resource.RLIMIT_DATA, kilobytes << 10)
        done = subprocess.run(words(command, **job), capture_output=True, text=True, preexec_fn=capped, check=False)
        assert contents(out) == earlier
        if done.returncode == 0:
            break
        assert (done.returncode, "out of memory" in done.stderr) == (1, True), (kilobytes, done.stderr)
        refusals += 1
    assert done.returncode == 0
    assert refusals > 0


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


def test_a_rerun_removes_stale_files_and_spares_a_model(study, tmp_path):
    cli("rank", **study.files, out=tmp_path / "out")
    cli("normalize", **study.cohort, out=tmp_path / "out")
    assert not (tmp_path / "out" / "results.tsv").exists()
    cli("simulate", **study.jobs()["simulate"], out=tmp_path / "study")
    for command, job in (("rank", study.files), ("merge", {"shards": tmp_path / "study"})):
        assert "trained model" in cli(command, 2, **job, out=study.folder / "trained").stderr
