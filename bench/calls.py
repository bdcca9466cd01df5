"""Times calls on a study that is in memory: setsift's, a peer's, or the bare arithmetic.

calls.py FOLDER JOBS    FOLDER is a saved study, and JOBS a JSON list. Each job runs in a process of its own.

A line for each job that could run holds its label, package, version, CPU seconds, and 1 if it was stopped at its limit.
"""

from __future__ import annotations  # rsfgseapy has a wheel for Python 3.8 alone.

import json
import os
import resource
import signal
import sys
import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shapes import Study

if TYPE_CHECKING:
    Job = dict[str, Any]
    Call = Callable[[], object]


def own_call(setsift: Any, job: Job, study: Study) -> Call:
    inputs = {"expression": study.values, "pheno": study.sheet, "sets": study.sets, "ranks": study.ranks}
    inputs |= {"genes": study.listed, "universe": study.values.index}
    inputs["datasets"] = {"study": (study.values, study.sheet)}
    if job["command"] == "predict":
        inputs["model"] = setsift.train(study.values, study.sheet, study.sets)
    return partial(getattr(setsift, job["command"]), **{name: inputs[name] for name in job["inputs"]}, **job["options"])


def sklearn_call(learner: str, study: Study) -> Call:
    from sklearn.model_selection import cross_val_predict
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import SVC

    model = make_pipeline(MinMaxScaler(), SVC(kernel="linear") if learner == "svm" else KNeighborsClassifier(1))
    classes = study.sheet["class"]
    return partial(cross_val_predict, model, study.values.T.to_numpy(), classes, cv=min(10, *classes.value_counts()))


def peer_call(peer: Any, job: Job, study: Study, folder: Path) -> Call:
    values, sets, scores, classes = study.values, study.sets, study.ranks, list(study.sheet["class"])
    ranks = scores.rename("score").reset_index()
    sizes = {"min_size": 10, "max_size": study.max_size}
    calls: dict[str, Call] = {
        "gseapy.gsea": lambda: peer.gsea(values, sets, classes, permutation_num=job["draws"], threads=1, **sizes),
        "gseapy.prerank": lambda: peer.prerank(ranks, sets, threads=1, **sizes),
        "gseapy.gsva": lambda: peer.gsva(values, sets, threads=1, **sizes),
        "gseapy.ssgsea": lambda: peer.ssgsea(values, sets, threads=1, **sizes),
        "blitzgsea": lambda: peer.gsea(ranks, sets, processes=2, **sizes),  # 1.3.54 fails with one process.
        "rsfgseapy": lambda: peer.run_gsea_py(
            scores.to_dict(), str(folder / "sets.gmt"), nproc=1, minSize=10, maxSize=study.max_size
        ),
    }
    return calls[job["name"]]


def as_call(job: Job, study: Study, folder: Path) -> Call:
    package, _, variant = job["name"].partition(".")
    if package == "numpy":
        return partial(getattr(import_module("arithmetic").Arithmetic(study), variant))
    if package == "sklearn":
        return sklearn_call(variant, study)
    module = import_module(package)
    return own_call(module, job, study) if package == "setsift" else peer_call(module, job, study, folder)


def cpu_seconds() -> float:
    """Not time.process_time, which moves only in whole ticks while a CPU timer is set."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def least_seconds(call: Call, limit: float) -> float:
    """A quick call is repeated. The timer's signal ends the process, even inside native code."""
    times: list[float] = []
    while sum(times) < 0.5 and len(times) < 7:
        signal.setitimer(signal.ITIMER_PROF, limit)
        start = cpu_seconds()
        call()
        times.append(cpu_seconds() - start)
    return min(times)


def main(folder: Path, jobs: list[Job]) -> None:
    warnings.simplefilter("ignore")
    study = Study.load(folder)
    output = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for job in jobs:
        package = job["name"].split(".")[0]
        if find_spec(package) is None:
            continue
        name = {"sklearn": "scikit-learn"}.get(package, package)
        module = import_module(package)
        line = f"{job['label']}\t{name}\t{module.__version__ if package == 'setsift' else version(name)}"
        if os.fork() == 0:
            try:
                os.write(output, f"{line}\t{least_seconds(as_call(job, study, folder), job['limit'])}\t0\n".encode())
            except Exception as error:
                print(f"{job['name']} failed on {job['label']}: {error!r}", file=sys.stderr)
            os._exit(0)
        if os.WTERMSIG(os.wait()[1]) == signal.SIGPROF:
            os.write(output, f"{line}\t{job['limit']}\t1\n".encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
