"""Gene set analysis. Each function is a command of the `setsift` program, with its options in snake case.

An argument left as None takes the core's default. `setsift.sklearn` has estimators for pipelines.
"""

from pathlib import Path
from typing import NamedTuple

from ._commands import (
    classify,
    compare,
    merge,
    models,
    normalize,
    ora,
    plot,
    predict,
    prerank,
    rank,
    report,
    score,
    simulate,
    train,
)
from ._core import InputError
from ._core import version as __version__
from ._result import Figure, Result, SetsiftNote, SetsiftWarning

__all__ = [
    "Example",
    "Figure",
    "InputError",
    "Result",
    "SetsiftNote",
    "SetsiftWarning",
    "__version__",
    "classify",
    "compare",
    "example",
    "merge",
    "models",
    "normalize",
    "ora",
    "plot",
    "predict",
    "prerank",
    "rank",
    "report",
    "score",
    "simulate",
    "train",
]


class Example(NamedTuple):
    """The files of a study, in the order that `rank` takes them."""

    expression: Path
    pheno: Path
    sets: Path


def example() -> Example:
    """79 leukaemia patients with and without the BCR/ABL fusion (Chiaretti et al. 2004), and the Hallmark sets."""
    folder = Path(__file__).parent / "bcr_abl"
    return Example(folder / "expression.tsv.gz", folder / "samples.tsv", folder / "hallmark.gmt")
