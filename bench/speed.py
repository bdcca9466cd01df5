"""Times setsift beside its peers and writes docs/speed.md, which says what DATA must hold.

speed.py DATA [PYTHON...]    The interpreters are those in which the Python peers are installed.

PARTS in the environment may name some of the page's parts. The others then stay as they are.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from shapes import Study, files_of, read_study, shapes
from works import (
    ROOT,
    STUDIES,
    STUDY,
    WORKS,
    Cost,
    Timing,
    Words,
    Work,
    by_call,
    by_command_line,
    by_peers,
    command_cost,
    run_jobs,
)

DATA = Path(sys.argv[1]).resolve()
PYTHONS = sys.argv[2:]
NAMED = {work.label: work for work in WORKS}
HUA_DRAWS = {"global": 0, "ancova": 10_000, "samgs": 10_000, "gsea": 1000, "gsa": 200, "safe": 1000, "gage": 0}
ALL_SEVEN = Work("all", "rank", STUDY, {"method": "all"})


JOB = {"expression": DATA / "job/expression.tsv.gz", "pheno": DATA / "job/pheno.tsv", "sets": DATA / "job/sets.gmt"}
P53 = files_of(DATA, "p53", "c2.v3.0")
LUNG = {"expression": DATA / "expression/lung_tcga_lusc.tsv.gz", "sets": P53["sets"]}


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}"


def times_faster(seconds: float, peers: Sequence[Timing]) -> str:
    return ">" * peers[0].stopped + figure(peers[0].seconds / seconds) if peers else ""


def beside_peers(study: Study, files: Mapping[str, Path], works: Sequence[Work], folder: Path) -> Iterator[Words]:
    study.save(folder)
    files = {**files, "ranks": folder / "genes.rnk", "genes": folder / "listed.txt", "universe": folder / "genes.rnk"}
    for work in works:
        process = command_cost(work.command, {**{name: files[name] for name in work.inputs}, **work.options}).cpu
        in_r = "limma.indexed" in work.peers
        call = by_call([work], study, folder, "Rscript" if in_r else sys.executable)[work.label]
        peers = by_peers([work], study, folder, {work.label: 40}, PYTHONS)[work.label]
        others = "; ".join(f"{peer.program}: {'>' * peer.stopped}{figure(peer.seconds)}" for peer in peers)
        label = f"{study.name}: `{work.label}`" + " from R, and limma with row numbers" * in_r
        yield [label, figure(process), figure(call), others or "none timed", times_faster(call, peers)]


def usual_jobs(scratch: Path) -> Iterator[Words]:
    yield ["Work", "Process", "Call", "Peers' calls", "Times faster"]
    seven = [replace(NAMED[name], draws=draws) for name, draws in HUA_DRAWS.items()] + [ALL_SEVEN]
    seven = [replace(work, options={**work.options, "preset": "hua2014"}) for work in seven]
    yield from beside_peers(read_study("job", JOB, 150), JOB, seven, scratch / "job")
    names = ("prerank", "ora", "gsva", "ssgsea", "plage", "zscore", "svm", "knn1", "bayes", "tree", "fry", "camera")
    works = [*(NAMED[name] for name in names), replace(NAMED["camera"], peers=["limma.indexed"])]
    yield from beside_peers(read_study("p53", P53), P53, works, scratch / "p53")


def by_shape(studies: Mapping[Path, Study]) -> Iterator[Words]:
    columns = []
    for folder, study in studies.items():
        works = [work for work in WORKS if work.feels(study)]
        seconds = by_call(works, study, folder)
        works = [work for work in works if work.label in seconds]
        limits = {label: max(2, min(5 * own, 25), 2.5 * own) for label, own in seconds.items()}
        peers = by_peers(works, study, folder, limits, PYTHONS)
        ratios = {label: f" ({times_faster(own, peers[label])})" * bool(peers[label]) for label, own in seconds.items()}
        columns.append({label: figure(own) + ratios[label] for label, own in seconds.items()})
        print(study.name, columns[-1], file=sys.stderr)
    yield ["Work", *(study.name for study in studies.values())]
    yield from ([f"`{work.label}`", *(column.get(work.label, "") for column in columns)] for work in WORKS)


INTERFACES = ["Python", "R", "Command line", "With AVX2", "Elapsed on two threads"]


def through_interfaces(works: Sequence[Work], study: Study, folder: Path) -> Iterator[list[str]]:
    python, r = by_call(works, study, folder), by_call(works, study, folder, "Rscript")
    for work in works:
        process = by_command_line(work, study, folder).cpu
        narrow = by_command_line(work, study, folder, SETSIFT_SIMD="AVX2").cpu
        shared = by_command_line(work, study, folder, threads=2).wall
        yield [figure(seconds) for seconds in (python[work.label], r[work.label], process, narrow, shared)]


def by_interface(studies: Mapping[Path, Study]) -> Iterator[Words]:
    yield ["Work", *INTERFACES, "Bare arithmetic"]
    (folder, usual), *others = studies.items()
    kinds = {work.arithmetic for work in WORKS} - {""}
    bare = dict(
        run_jobs(sys.executable, folder, [{"label": kind, "name": f"numpy.{kind}", "limit": 60} for kind in kinds])
    )
    works = [*WORKS, *STUDIES]
    for work, cells in zip(works, through_interfaces(works, usual, folder), strict=True):
        yield [f"`{work.label}`", *cells, figure(bare[work.arithmetic].seconds) if work.arithmetic else ""]
    six = replace(ALL_SEVEN, options={"method": "global,ancova,samgs,gsea,gsa,safe", "permutations": 1000})
    for folder, study in others:
        yield [f"Six tests, {study.name}", *next(through_interfaces([six], study, folder)), ""]


def simulation_cost(repeats: int, method: str = "all", cohort: str = "lung_tcga_lusc") -> Cost:
    options = {"master": "GSTM1", "sample_sizes": 40, "repeats": repeats, "method": method}
    return command_cost("simulate", {**LUNG, "expression": DATA / f"expression/{cohort}.tsv.gz", **options})


def headline() -> Iterator[Words]:
    """What one more study costs, so that reading the cohort does not count."""
    yield ["Cohort, with `c2.v3.0`", "Genes", "Seconds for a study", "Hours for the paper, extrapolated"]
    for cohort in ("breast_scanb", "lung_tcga_lusc"):
        few, more = (min(simulation_cost(repeats, cohort=cohort).cpu for _ in range(5)) for repeats in (1, 11))
        genes = len(pd.read_csv(DATA / f"expression/{cohort}.tsv.gz", sep="\t", usecols=[0]))
        seconds = (more - few) / 10
        yield [f"`{cohort}`", f"{genes:,}", figure(seconds), figure(180_000 * seconds / 2 / 3600)]


def larger_jobs(scratch: Path) -> Iterator[Words]:
    def row(work: str, own: Cost) -> Words:
        return [work, figure(own.cpu), figure(own.wall), f"{own.megabytes:.0f}"]

    yield ["Work", "CPU seconds", "Elapsed", "Peak MB"]
    many = {**JOB, "method": "all", "tail": "none", "permutations": 10_000}
    yield row("job: all seven, 10,000 permutations each", command_cost("rank", many))
    yield row("the same on two threads", command_cost("rank", {**many, "threads": 2}))
    yield row("the same with 100,000, on one thread", command_cost("rank", {**many, "permutations": 100_000}))
    yield row("`lung_tcga_lusc` (501 samples) with `c2.v3.0`: `models`", command_cost("models", LUNG))
    yield row("the same: `simulate`, 200 studies of 40, `global`", simulation_cost(200, "global"))
    values = pd.read_csv(P53["expression"], sep="\t", index_col=0, dtype=str)
    with (scratch / "wide.tsv").open("w") as file:
        file.write("\t".join(["gene", *(f"S{i}" for i in range(5000))]) + "\n")
        file.writelines("\t".join([str(gene), *list(own) * 100]) + "\n" for gene, own in values.iterrows())
    megabytes = (scratch / "wide.tsv").stat().st_size / 1e6
    work = f"p53's samples 100 times ({megabytes:.0f} MB of text) with `hallmark`: `gsva`"
    yield row(work, command_cost("score", {"expression": scratch / "wide.tsv", "sets": "hallmark", "method": "gsva"}))


def markdown(rows: Iterator[Words]) -> str:
    lines = []
    for row in rows:
        lines.append("| " + " | ".join(map(str, row)) + " |")
        print(lines[-1], file=sys.stderr)
    return "\n".join([lines[0], "|---" * (lines[0].count("|") - 1) + "|", *lines[1:]])


def main() -> None:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["an unnamed processor"]
    version = subprocess.check_output([ROOT / "build/setsift", "--version"], text=True).strip()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        studies = {scratch / str(i): study for i, study in enumerate(shapes(DATA))}
        for folder, study in studies.items():
            study.save(folder)
        tables = {  # In the page's order.
            "headline": headline(),
            "peers": usual_jobs(scratch),
            "shapes": by_shape(studies),
            "interfaces": by_interface(studies),
            "larger": larger_jobs(scratch),
        }
        wanted = os.environ.get("PARTS", "").split() or list(tables)
        page = ROOT / "docs/speed.md"
        parts = dict(zip(tables, re.findall(r"^\|.*?\|(?=\n\n)", page.read_text(), re.M | re.S), strict=False))
        parts |= {part: markdown(tables[part]) for part in wanted}
    page.write_text((ROOT / "bench/speed.md.in").read_text().format(version=version, processor=processor[0], **parts))


if __name__ == "__main__":
    main()
