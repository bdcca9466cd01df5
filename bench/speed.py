"""Times setsift beside its peers and writes docs/speed.md, which says what DATA must hold.

speed.py DATA [PYTHON...]    The interpreters are those in which the Python peers are installed.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[1]
DATA = Path(sys.argv[1]).resolve()
INTERPRETERS = [*sys.argv[2:], sys.executable]
Words = Sequence[object]
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}
os.environ["R_LIBS"] = f"{ROOT}/build/r/library:{os.environ.get('R_LIBS', '')}"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost(line: Words, runs: int = 1, **environment: str) -> Cost:
    """The least of several runs of a whole process."""
    timed = ["/usr/bin/time", "-f", "%M", "bash", "-c", 'TIMEFORMAT="%U %S %R"; time "$@"', "-", *map(str, line)]
    costs = []
    for _ in range(runs):
        done = subprocess.run(timed, capture_output=True, text=True, env=os.environ | environment, check=True)
        user, system, wall, kilobytes = map(float, done.stderr.split()[-4:])
        costs.append(Cost(user + system, wall, kilobytes / 1000))
    return min(costs)


def ours(command: str, *words: object, threads: int = 1, runs: int = 3, **environment: str) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        line = [ROOT / "build/setsift", command, *words, "--threads", threads, "--no-report", "--out", out]
        return cost(line, runs, **environment)


def peer(work: str, arguments: Words) -> tuple[float, str] | None:
    """CPU seconds and name, or None if it is not installed."""
    package = work.split(".")[0]
    in_python = package in ("gseapy", "blitzgsea", "rsfgseapy")
    runners = [[python, ROOT / "bench/peers.py"] for python in INTERPRETERS]
    for runner in runners if in_python else [["Rscript", ROOT / "bench/peers.R"]]:
        done = subprocess.run([*map(str, [*runner, work, *arguments])], capture_output=True, text=True, check=False)
        if done.returncode == 0:
            seconds, version = done.stdout.split()[-2:]
            return float(seconds), f"{package} {version}"
        if not re.search(f"No module named '{package}|there is no package", done.stderr):
            print(f"{work} failed: {done.stderr[-400:]}", file=sys.stderr)
    return None


def beside(work: str, seconds: float, peers: Sequence[tuple[float, str] | None]) -> Words:
    found = sorted(own for own in peers if own)
    others = "; ".join(f"{name}: {took:.3g}" for took, name in found) or "none timed"
    return [work, f"{seconds:.3g}", others, f"{found[0][0] / seconds:.3g}" if found else ""]


def inputs(files: Words) -> list[object]:
    return ["--expression", files[0], "--pheno", files[1], "--sets", files[2]]


def study(name: str, sets: str) -> list[Path]:
    return [DATA / f"expression/{name}.tsv.gz", DATA / f"expression/{name}.pheno.tsv", DATA / f"sets/{sets}.gmt.gz"]


JOB = [DATA / "job" / name for name in ("expression.tsv.gz", "pheno.tsv", "sets.gmt")]
HUA = [*inputs(JOB), "--preset", "hua2014", "--method"]
P53 = study("p53", "c2.v3.0")


def tests(scratch: Path) -> Iterator[Words]:
    yield ["Work", "setsift", "Peers", "Times faster"]
    values = pd.read_csv(P53[0], sep="\t", index_col=0)
    case = pd.read_csv(P53[1], sep="\t", index_col=0)["class"][values.columns] == "MUT"
    ranks = scratch / "p53.rnk"
    (values.T[case].mean() - values.T[~case].mean()).div(values.std(axis=1)).to_csv(ranks, sep="\t", header=False)
    job, p53 = [*JOB, 150, ranks], [*P53, 500, ranks]
    for method, works in {
        "global": ["globaltest"],
        "ancova": ["GlobalAncova"],
        "samgs": [],
        "gsea": ["fgsea.label", "gseapy.gsea"],
        "gsa": ["GSA"],
        "safe": ["safe"],
        "gage": ["gage"],
        "all": [],
    }.items():
        yield beside(f"job: `{method}`", ours("rank", *HUA, method).cpu, [peer(work, job) for work in works])
    works = ["fgsea.prerank", "gseapy.prerank", "blitzgsea", "rsfgseapy"]
    yield beside(
        "p53: `prerank`", ours("prerank", "--ranks", ranks, "--sets", P53[2]).cpu, [peer(w, p53) for w in works]
    )
    for method in ("gsva", "ssgsea", "plage"):
        works = [f"GSVA.{method}"] + [f"gseapy.{method}"] * (method != "plage")
        seconds = ours("score", *inputs(P53), "--method", method).cpu
        yield beside(f"p53: `{method}`", seconds, [peer(work, p53) for work in works])
    for method in ("camera", "fry"):
        limma, in_r = peer(f"limma.{method}", p53), peer(f"setsift.{method}", p53)
        yield beside(f"p53: `{method}`", ours("rank", *inputs(P53), "--method", method).cpu, [limma])
        if in_r:
            yield beside(f"p53: `{method}`, the call from R", in_r[0], [limma])
    yield from learners(values, case, scratch)
    cohort = pd.read_csv(study("lung_tcga_lusc", "")[0], sep="\t", index_col=0, nrows=500)
    cohort.to_csv(scratch / "500.tsv", sep="\t")
    (scratch / "500.gmt").write_text("\t".join(["S", "na", *cohort.index[:100]]))
    halves = pd.Series(np.arange(cohort.shape[1]) % 2, cohort.columns, name="class")
    halves.to_csv(scratch / "halves.tsv", sep="\t", index_label="sample")
    files = [scratch / name for name in ("500.tsv", "halves.tsv", "500.gmt")]
    seconds = ours("models", "--expression", files[0], "--sets", files[2]).cpu
    yield beside("`models`, 500 genes of 501 samples", seconds, [peer("mclust", [*files, 500, ranks])])


def learners(values: pd.DataFrame, case: "pd.Series[bool]", scratch: Path) -> Iterator[Words]:
    header = "".join(f"@attribute g{i} numeric\n" for i in range(len(values)))
    rows = values.T.assign(outcome=case).to_csv(header=False, index=False)
    (scratch / "p53.arff").write_text(f"@relation p53\n{header}@attribute class {{False,True}}\n@data\n{rows}")
    weka = Path("/usr/share/java/weka.jar")
    names = {"svm": "functions.SMO", "knn1": "lazy.IBk", "bayes": "bayes.NaiveBayes", "tree": "trees.J48"}
    for learner, name in names.items():
        line = ["java", "-cp", weka, f"weka.classifiers.{name}", "-t", scratch / "p53.arff", "-o", "-v"]
        seconds = ours("classify", *inputs(P53)[:4], "--learner", learner).cpu
        theirs = (cost(line).cpu, weka.resolve().stem) if weka.exists() else None
        yield beside(f"p53: 10 folds of `{learner}` on all genes", seconds, [theirs])


def larger_jobs(scratch: Path) -> Iterator[Words]:
    def row(work: str, own: Cost) -> Words:
        return [work, f"{own.cpu:.3g}", f"{own.wall:.3g}", f"{own.megabytes:.0f}"]

    yield ["Work", "CPU seconds", "Elapsed", "Peak MB"]
    yield row("job: all seven", ours("rank", *HUA, "all", runs=5))
    yield row("the same on two threads", ours("rank", *HUA, "all", threads=2, runs=5))
    many = [*inputs(JOB), "--method", "all", "--tail", "none", "--permutations"]
    yield row("job: all seven, 10,000 permutations each", ours("rank", *many, 10_000, runs=1))
    yield row("the same on two threads", ours("rank", *many, 10_000, threads=2, runs=1))
    yield row("job: all seven, 100,000 permutations each", ours("rank", *many, 100_000, runs=1))
    yield row("job: all seven, with AVX2", ours("rank", *HUA, "all", SETSIFT_SIMD="AVX2"))
    lusc = study("lung_tcga_lusc", "go_bp")
    large = inputs([lusc[0], scratch / "halves.tsv", lusc[2]])
    yield row("`lung_tcga_lusc` (501 samples) with `go_bp`: all seven", ours("rank", *large, "--method", "all", runs=1))
    cohort = ["--expression", lusc[0], "--sets", P53[2]]
    yield row("`lung_tcga_lusc`: `models`", ours("models", *cohort, runs=1))
    for method, repeats in (("all", 20), ("global", 200)):
        words = ["--master", "GSTM1", "--sample-sizes", 40, "--repeats", repeats, "--method", method]
        yield row(f"`simulate`: {repeats} studies of 40, `{method}`", ours("simulate", *cohort, *words, runs=1))
    files = study("p53", "c2.v2.5")
    yield row("p53 with `c2.v2.5`: `classify`, with baselines", ours("classify", *inputs(files)))
    (scratch / "one.tsv").write_text(f"name\texpression\tpheno\np53\t{files[0]}\t{files[1]}\n")
    yield row("the same: `compare`", ours("compare", "--datasets", scratch / "one.tsv", "--sets", files[2], runs=1))
    own = ours("prerank", "--ranks", DATA / "native/temp.rnk", "--sets", lusc[2], runs=1)
    yield row("`temp.rnk` with `go_bp`: `prerank`", own)
    values = pd.read_csv(P53[0], sep="\t", index_col=0, dtype=str)
    with (scratch / "wide.tsv").open("w") as file:
        file.write("\t".join(["gene", *(f"S{i}" for i in range(5000))]) + "\n")
        file.writelines("\t".join([str(gene), *list(own) * 100]) + "\n" for gene, own in values.iterrows())
    wide = ["--expression", scratch / "wide.tsv", "--sets", "hallmark", "--method"]
    size = (scratch / "wide.tsv").stat().st_size / 1e6
    for method in ("mean", "ssgsea", "gsva"):
        work = f"p53's samples 100 times ({size:.0f} MB of text) with `hallmark`: `{method}`"
        yield row(work, ours("score", *wide, method, runs=1))


def markdown(rows: Iterator[Words]) -> str:
    lines = []
    for row in rows:
        lines.append("| " + " | ".join(map(str, row)) + " |")
        print(lines[-1], file=sys.stderr)
    return "\n".join([lines[0], "|---" * (lines[0].count("|") - 1) + "|", *lines[1:]])


def main() -> None:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["an unnamed processor"]
    version = subprocess.check_output([ROOT / "build/setsift", "--version"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        parts = {"peers": markdown(tests(Path(scratch))), "larger": markdown(larger_jobs(Path(scratch)))}
    page = (ROOT / "bench/speed.md.in").read_text().format(version=version, processor=processor[0], **parts)
    (ROOT / "docs/speed.md").write_text(page)


if __name__ == "__main__":
    main()
