"""Times one peer's call, as peers.R does, with the same arguments."""

import gzip
import os
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from typing import Any

import pandas as pd


def main(work: str, expression: str, sheet: str, sets_file: str, max_size: str, ranks_file: str) -> None:
    package = work.split(".")[0]
    peer: Any = import_module(package)
    values = pd.read_csv(expression, sep="\t", index_col=0)
    classes = list(pd.read_csv(sheet, sep="\t", index_col=0).loc[values.columns, "class"])
    with (gzip.open if sets_file.endswith(".gz") else open)(sets_file, "rt") as file:
        text = file.read()
    sets = {line.split("\t")[0]: line.split("\t")[2:] for line in text.splitlines()}
    ranks = pd.read_csv(ranks_file, sep="\t", header=None)
    sizes = {"min_size": 10, "max_size": int(max_size)}
    with tempfile.NamedTemporaryFile("w", suffix=".gmt") as plain:
        plain.write(text)
        plain.flush()
        calls = {
            "gseapy.gsea": lambda: peer.gsea(values, sets, classes, permutation_num=1000, threads=1, **sizes),
            "gseapy.prerank": lambda: peer.prerank(ranks, sets, threads=1, **sizes),
            "gseapy.gsva": lambda: peer.gsva(values, sets, threads=1, **sizes),
            "gseapy.ssgsea": lambda: peer.ssgsea(values, sets, threads=1, **sizes),
            "blitzgsea": lambda: peer.gsea(ranks, sets, processes=2, **sizes),  # 1.3.54 fails with one process.
            "rsfgseapy": lambda: peer.run_gsea_py(
                dict(ranks.to_numpy().tolist()), plain.name, nproc=1, minSize=10, maxSize=int(max_size)
            ),
        }
        start = sum(os.times()[:4])
        calls[work]()
        print(sum(os.times()[:4]) - start, version(package))


if __name__ == "__main__":
    main(*sys.argv[1:])
