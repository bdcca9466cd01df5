"""What is timed: each command and method, with its peers, through each interface."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from shapes import Study

ROOT = Path(__file__).parents[1]
Words = Sequence[object]
Job = dict[str, object]
PYTHON_PEERS = ("gseapy", "blitzgsea", "rsfgseapy", "sklearn", "numpy")
WEKA = Path("/usr/share/java/weka.jar")
FILES = {
    **{"expression": "expression.tsv", "pheno": "pheno.tsv", "sets": "sets.gmt", "ranks": "genes.rnk"},
    **{"genes": "listed.txt", "universe": "genes.rnk", "datasets": "datasets.tsv", "model": "trained/model.json"},
}
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}
os.environ["R_LIBS"] = f"{ROOT}/build/r/library:{os.environ.get('R_LIBS', '')}"
os.environ["PYTHONPATH"] = f"{ROOT}/build/python"


@dataclass
class Work:
    label: str
    command: str
    inputs: Sequence[str]
    options: Mapping[str, object] = field(default_factory=dict)
    peers: Sequence[str] = ()
    arithmetic: str = ""
    draws: int = 10_000

    def feels(self, study: Study) -> bool:
        """Whether the study's oddity reaches this work."""
        return self.command == "rank" if study.design else study.differs_in in ("", *self.inputs)

    def options_for(self, study: Study) -> dict[str, object]:
        sizes = {"max_size": study.max_size} if "sets" in self.inputs and study.max_size > 500 else {}
        return {**self.options, **sizes, **(study.design if self.command == "rank" else {})}


STUDY, COHORT = ("expression", "pheno", "sets"), ("expression", "sets")


def test(method: str, arithmetic: str, *peers: str) -> Work:
    return Work(method, "rank", STUDY, {"method": method}, peers, arithmetic)


def score(method: str, arithmetic: str, *peers: str) -> Work:
    return Work(method, "score", COHORT, {"method": method}, peers, arithmetic)


def learner(name: str, arithmetic: str, *peers: str) -> Work:
    return Work(name, "classify", STUDY[:2], {"learner": name}, peers, arithmetic)


WORKS = [
    test("global", "spectra", "globaltest"),
    test("ancova", "permuted_sums", "GlobalAncova"),
    test("samgs", "permuted_sums"),
    test("gsea", "permuted_ranks", "fgsea.label", "gseapy.gsea"),
    test("gsa", "permuted_sums", "GSA"),
    test("safe", "permuted_ranks", "safe"),
    test("gage", "pair_sums", "gage"),
    test("camera", "sums", "limma.camera"),
    test("fry", "spectra", "limma.fry"),
    test("omnibus", "spectra"),
    Work("prerank", "prerank", ("ranks", "sets"), {}, ("fgsea.prerank", "gseapy.prerank", "blitzgsea", "rsfgseapy")),
    Work("ora", "ora", ("genes", "universe", "sets"), {}, ("fgsea.ora",)),
    score("mean", "sums"),
    score("svd", "spectra"),
    score("zscore", "sums", "GSVA.zscore"),
    score("plage", "spectra", "GSVA.plage"),
    score("ssgsea", "ranks", "GSVA.ssgsea", "gseapy.ssgsea"),
    score("gsva", "ranks", "GSVA.gsva", "gseapy.gsva"),
    learner("svm", "fold_products", "sklearn.svm", "weka.functions.SMO"),
    learner("knn1", "fold_products", "sklearn.knn", "weka.lazy.IBk"),
    learner("bayes", "fold_sorts", "weka.bayes.NaiveBayes"),
    learner("tree", "fold_sorts", "weka.trees.J48"),
    Work("classify", "classify", STUDY),
    Work("train", "train", STUDY),
    Work("predict", "predict", ("model", "expression")),
    Work("normalize", "normalize", ("expression",)),
    Work("models", "models", COHORT, {}, ("mclust",)),
]
# Too long to repeat on every shape.
STUDIES = [
    Work("simulate", "simulate", COHORT, {"sample_sizes": 40, "repeats": 1, "per_bin": 1}),
    Work("compare", "compare", ("datasets", "sets")),
]


class Timing(NamedTuple):
    seconds: float
    program: str
    stopped: bool = False  # It would have taken longer.


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def process_cost(line: Words, **environment: str) -> Cost:
    """Of a whole process. A quick one is repeated, and the least time counts."""
    timed = ["/usr/bin/time", "-f", "%M", "bash", "-c", 'TIMEFORMAT="%U %S %R"; time "$@"', "-", *map(str, line)]
    costs: list[Cost] = []
    while sum(own.cpu for own in costs) < 1 and len(costs) < 5:
        done = subprocess.run(timed, capture_output=True, text=True, env=os.environ | environment, check=True)
        user, system, wall, kilobytes = map(float, done.stderr.split()[-4:])
        costs.append(Cost(user + system, wall, kilobytes / 1000))
    return min(costs)


def command_cost(command: str, options: Mapping[str, object], out: Path | None = None, **environment: str) -> Cost:
    words = [f"--{name.replace('_', '-')}={value}" for name, value in {"threads": 1, **options}.items()]
    restart = ["--restart"] * (command in ("simulate", "compare"))
    with tempfile.TemporaryDirectory() as scratch:
        line = [ROOT / "build/setsift", command, "--no-report", "--out", out or scratch, *restart, *words]
        return process_cost(line, **environment)


def by_command_line(work: Work, study: Study, folder: Path, threads: int = 1, **environment: str) -> Cost:
    if work.command == "predict":
        command_cost("train", {name: folder / FILES[name] for name in STUDY}, folder / "trained")
    files = {name: folder / FILES[name] for name in work.inputs}
    return command_cost(work.command, {**files, **work.options_for(study), "threads": threads}, None, **environment)


def run_jobs(interpreter: str, folder: Path, jobs: Sequence[Job]) -> list[tuple[str, Timing]]:
    """`interpreter` is Rscript or a Python. A job that needs over 16 GB fails, and is left out."""
    script = ROOT / "bench" / ("calls.R" if interpreter == "Rscript" else "calls.py")
    line = ["prlimit", f"--as={16 << 30}", interpreter, str(script), str(folder), json.dumps(jobs)]
    rows = [row.split("\t") for row in subprocess.check_output(line, text=True).splitlines()] if jobs else []
    return [(row[0], Timing(float(row[3]), f"{row[1]} {row[2]}", row[4] == "1")) for row in rows]


def by_call(works: Sequence[Work], study: Study, folder: Path, interpreter: str = sys.executable) -> dict[str, float]:
    """A work that is refused for this study is left out."""
    jobs: list[Job] = [
        {"label": work.label, "name": "setsift", "command": work.command, "inputs": work.inputs, "limit": 600}
        | {"options": {**work.options_for(study), "threads": 1}}
        for work in works
    ]
    return {label: timing.seconds for label, timing in run_jobs(interpreter, folder, jobs)}


def by_weka(name: str, study: Study, folder: Path, limit: float) -> Timing:
    path = folder / "study.arff"
    if not path.exists():
        header = "".join(f"@attribute g{i} numeric\n" for i in range(len(study.values)))
        rows = study.values.T.assign(outcome=study.case).to_csv(header=False, index=False)
        path.write_text(f"@relation study\n{header}@attribute class {{False,True}}\n@data\n{rows}")
    folds = min(10, *study.case.value_counts())
    line = ["java", "-cp", WEKA, name.replace("weka", "weka.classifiers"), "-t", path, "-x", folds, "-o", "-v"]
    program, seconds = WEKA.resolve().stem.replace("-", " "), int(limit + 1)
    try:
        return Timing(process_cost(["prlimit", f"--cpu={seconds}", *line]).cpu, program)
    except subprocess.CalledProcessError as error:
        if error.returncode != 128 + 9:
            raise
        return Timing(seconds, program, True)


def by_peers(
    works: Sequence[Work], study: Study, folder: Path, limits: Mapping[str, float], pythons: Sequence[str]
) -> dict[str, list[Timing]]:
    """Each work's installed peers, fastest first. Each is stopped at its work's limit."""
    found: dict[str, dict[str, Timing]] = {work.label: {} for work in works}
    jobs: list[Job] = [
        {"label": work.label, "name": name, "draws": min(work.draws, study.labellings), "limit": limits[work.label]}
        for work in works
        for name in work.peers
    ]
    for job in jobs:
        if str(job["name"]).startswith("weka") and WEKA.exists():
            found[str(job["label"])]["weka"] = by_weka(str(job["name"]), study, folder, limits[str(job["label"])])
    in_python = [job for job in jobs if str(job["name"]).startswith(PYTHON_PEERS)]
    in_r = [job for job in jobs if job not in in_python and not str(job["name"]).startswith("weka")]
    for interpreter, own in (("Rscript", in_r), *((python, in_python) for python in [sys.executable, *pythons])):
        for label, timing in run_jobs(interpreter, folder, own):
            found[label].setdefault(timing.program, timing)
    return {label: sorted(timings.values()) for label, timings in found.items()}
