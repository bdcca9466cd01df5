import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / "build" / "setsift"
EXAMPLE = ROOT / "examples" / "bcr_abl"
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{ROOT / 'build'}:{os.environ['PATH']}",
    "PYTHONPATH": str(ROOT / "build" / "python"),
    "R_LIBS": str(ROOT / "build" / "r" / "library"),
}


def words(command, **options):
    """The command line for Python's arguments."""
    line = [str(PROGRAM), command]
    for name, value in options.items():
        values = [str(own) for own in (value if isinstance(value, list) else [value])]
        flag = "--" + name.replace("_", "-")
        line += values if name in ("folder", "shards") else [flag] if value is True else [flag, *values]
    return line


def cli(command, status=0, before=None, **options):
    done = subprocess.run(words(command, **options), capture_output=True, text=True, preexec_fn=before, check=False)
    assert done.returncode == status, done.stderr
    return done


def table(path):
    return pd.read_csv(path, sep="\t", float_precision="round_trip", keep_default_na=False, na_values=["NA"])


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def write_sets(path, sets):
    path.write_text("".join("\t".join([name, "na", *genes]) + "\n" for name, genes in sets.items()))
    return path


class Study:
    """400 genes in 40 samples and 30 sets. The genes of SET00 are higher in the treated."""

    def __init__(self, folder):
        random = np.random.default_rng(1)
        genes, samples = [f"G{i:03}" for i in range(400)], [f"S{i:02}" for i in range(40)]
        self.classes = pd.Series(["control", "treated"] * 20, index=pd.Index(samples, name="sample"), name="class")
        values = random.normal(8, 1, (400, 40))
        values[:12, 1::2] += 1.5
        self.frame = pd.DataFrame(values.round(4), index=pd.Index(genes, name="gene"), columns=samples)
        self.sets = {f"SET{i:02}": genes[12 * i : 12 * i + 12 + i] for i in range(30)}
        self.folder = folder
        self.frame.to_csv(folder / "x.tsv", sep="\t")
        self.classes.to_csv(folder / "p.tsv", sep="\t")
        self.cohort = {"expression": folder / "x.tsv", "sets": write_sets(folder / "s.gmt", self.sets)}
        self.files = {**self.cohort, "pheno": folder / "p.tsv"}
        self.scores = self.frame.iloc[:, 1::2].mean(axis=1) - self.frame.iloc[:, ::2].mean(axis=1)
        self.scores.to_csv(folder / "r.rnk", sep="\t", header=False)
        (folder / "list.txt").write_text("\n".join(genes[:15]))
        (folder / "datasets.tsv").write_text("name\texpression\tpheno\none\tx.tsv\tp.tsv\ntwo\tx.tsv\tp.tsv\n")
        cli("train", **self.files, out=folder / "trained", no_report=True)

    def jobs(self):
        """Options for every command that analyses."""
        sets, expression = self.cohort["sets"], self.cohort["expression"]
        return {
            "rank": {**self.files, "method": "all", "permutations": 300, "stability": 3},
            "prerank": {"ranks": self.folder / "r.rnk", "sets": sets},
            "ora": {"genes": self.folder / "list.txt", "universe": expression, "sets": sets},
            "score": {**self.cohort, "method": "gsva"},
            "normalize": {"expression": expression},
            "models": {**self.cohort, "per_bin": 1},
            "simulate": {**self.cohort, "master": "G000,G001", "sample_sizes": 20, "repeats": 3},
            "classify": {**self.files, "folds": 4},
            "train": {**self.files, "learner": "tree", "folds": 4},
            "predict": {"model": self.folder / "trained" / "model.json", "expression": expression},
            "compare": {"datasets": self.folder / "datasets.tsv", "sets": sets, "folds": 2, "permutations": 100},
        }


ANALYSES = [
    *("rank", "prerank", "ora", "score", "normalize", "models"),
    *("simulate", "classify", "train", "predict", "compare"),
]


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    return Study(tmp_path_factory.mktemp("study"))
