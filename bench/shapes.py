"""Studies of awkward shapes, cut from one real cohort, so that genes correlate and sets overlap as they really do."""

from __future__ import annotations

import gzip
import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd


@dataclass
class Study:
    name: str
    values: pd.DataFrame
    sheet: pd.DataFrame
    sets: dict[str, list[str]]
    design: dict[str, str] = field(default_factory=dict)
    differs_in: str = ""  # The input by which it differs from the usual study, if only one.

    @property
    def max_size(self) -> int:
        return max(500, *map(len, self.sets.values()))

    @property
    def case(self) -> pd.Series[bool]:
        return self.sheet["class"].eq(self.sheet["class"].max())

    @property
    def labellings(self) -> int:
        return math.comb(len(self.sheet), int(self.case.sum()))

    @cached_property
    def ranks(self) -> pd.Series[float]:
        difference = self.values.loc[:, self.case].mean(axis=1) - self.values.loc[:, ~self.case].mean(axis=1)
        return difference.div(self.values.std(axis=1)).fillna(0)

    @property
    def listed(self) -> list[str]:
        return list(self.ranks.nlargest(300).index)

    def save(self, folder: Path) -> None:
        """The files of the command line, and the matrix in a form that loads at once."""
        folder.mkdir(parents=True, exist_ok=True)
        self.values.to_csv(folder / "expression.tsv", sep="\t")
        self.values.to_numpy(dtype=float).T.tofile(folder / "expression.f64")
        self.sheet.to_csv(folder / "pheno.tsv", sep="\t", index_label="sample")
        self.ranks.to_csv(folder / "genes.rnk", sep="\t", header=False)
        lines = ("\t".join([name, "na", *genes]) + "\n" for name, genes in self.sets.items())
        (folder / "sets.gmt").write_text("".join(lines))
        (folder / "listed.txt").write_text("\n".join(self.listed) + "\n")
        (folder / "datasets.tsv").write_text("name\texpression\tpheno\nstudy\texpression.tsv\tpheno.tsv\n")
        (folder / "study.json").write_text(json.dumps({"design": self.design, "max_size": self.max_size}))

    @classmethod
    def load(cls, folder: Path) -> Study:
        sheet, genes = read_table(folder / "pheno.tsv"), pd.read_csv(folder / "genes.rnk", sep="\t", header=None)[0]
        numbers = np.fromfile(folder / "expression.f64").reshape(len(sheet), len(genes)).T
        design = json.loads((folder / "study.json").read_text())["design"]
        values = pd.DataFrame(numbers, pd.Index(genes), sheet.index)
        return cls(folder.name, values, sheet, read_sets(folder / "sets.gmt", set(genes), len(genes)), design)


def read_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", index_col=0)


def read_sets(path: Path, measured: set[str], max_size: int) -> dict[str, list[str]]:
    """Cut to the measured genes, and to the sizes that are tested."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        rows = [line.rstrip("\n").split("\t") for line in file]
    sets = {row[0]: [gene for gene in dict.fromkeys(row[2:]) if gene in measured] for row in rows}
    return {name: genes for name, genes in sets.items() if 10 <= len(genes) <= max_size}


def read_study(name: str, files: Mapping[str, Path], max_size: int = 500) -> Study:
    values = read_table(files["expression"])
    sheet = read_table(files["pheno"]).reindex(values.columns)
    return Study(name, values, sheet, read_sets(files["sets"], set(values.index), max_size))


def files_of(data: Path, name: str, sets: str) -> dict[str, Path]:
    matrix, sheet = data / f"expression/{name}.tsv.gz", data / f"expression/{name}.pheno.tsv"
    return {"expression": matrix, "pheno": sheet, "sets": data / f"sets/{sets}.gmt.gz"}


def shapes(data: Path) -> Iterator[Study]:
    """Each differs in one way from 50 + 50 samples, 10,000 genes and 2,000 sets."""
    random = np.random.default_rng(1)
    whole = read_study("cohort", files_of(data, "breast_scanb", "go_bp"))
    cohort, classes, pool = whole.values, whole.sheet["class"], whole.sets
    names = random.permutation(list(pool))

    def sets(count: int) -> dict[str, list[str]]:
        """Past the collection's end, its sets come again, with a fifth of their genes replaced."""
        chosen = {str(name): pool[name] for name in names[:count]}
        for i in range(len(chosen), count):
            genes = pool[names[i % len(names)]]
            kept = random.permutation(genes)[len(genes) // 5 :]
            others = random.choice(cohort.index, len(genes))
            chosen[f"SET_{i}"] = list(dict.fromkeys(map(str, [*kept, *others])))[: len(genes)]
        return chosen

    def study(references: int, cases: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Past a class's end, its samples come again. All get a little noise, so that no two are equal."""
        sizes = {"ER_neg": references, "ER_pos": cases}
        drawn = np.concatenate([np.resize(classes.index[classes == name], size) for name, size in sizes.items()])
        values = cohort[drawn].set_axis([f"S{i:04}" for i in range(len(drawn))], axis=1)
        sheet = pd.DataFrame({"class": classes[drawn].to_numpy()}, index=values.columns)
        sheet["batch"] = [f"B{i % 5}" for i in range(len(sheet))]
        sheet["age"] = random.integers(30, 90, len(sheet))
        return (values + random.normal(0, 0.2, values.shape)).round(3), sheet

    values, sheet = study(50, 50)
    usual = sets(2000)
    large = {f"LARGE_{i}": list(map(str, random.choice(cohort.index, 2000, replace=False))) for i in range(50)}
    yield Study("100 samples", values, sheet, usual)
    yield Study("8 samples", *study(4, 4), usual, differs_in="expression")
    yield Study("2,000 samples", *study(1000, 1000), usual, differs_in="expression")
    yield Study("50 sets", values, sheet, sets(50), differs_in="sets")
    yield Study("20,000 sets", values, sheet, sets(20_000), differs_in="sets")
    yield Study("50 sets of 2,000", values, sheet, large, differs_in="sets")
    yield Study("5 against 95", *study(5, 95), usual, differs_in="pheno")
    yield Study("tied", (values / 2).round().clip(lower=1) * 2, sheet, usual)
    yield Study("blocks", values, sheet, usual, {"block": "batch"})
    yield Study("covariate", values, sheet, usual, {"covariate": "age"})
