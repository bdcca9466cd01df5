"""The sums, products and sorts that a method cannot do without, in NumPy and SciPy, and nothing else."""

import numpy as np
import pandas as pd
from scipy import sparse
from shapes import Study

DRAWS, BATCH, FOLDS = 10_000, 250, 10


class Arithmetic:
    def __init__(self, study: Study) -> None:
        self.values = np.ascontiguousarray(study.values)
        self.singles = self.values.astype(np.float32)
        self.members = [study.values.index.get_indexer(pd.Index(genes)) for genes in study.sets.values()]
        genes, starts = np.concatenate(self.members), np.cumsum([0, *map(len, self.members)])
        self.sets = sparse.csr_array(
            (np.ones(len(genes), np.float32), genes, starts), (len(starts) - 1, len(self.values))
        )
        self.labels = np.random.default_rng(1).choice(np.array([-1, 1], np.float32), (self.values.shape[1], BATCH))

    def sums(self) -> None:
        self.sets @ self.values

    def spectra(self) -> None:
        for genes in self.members:
            rows = self.values[genes]
            np.linalg.eigvalsh(rows @ rows.T if len(genes) < rows.shape[1] else rows.T @ rows)

    def ranks(self) -> None:
        self.values.T.argsort()
        self.sums()

    def permuted_sums(self) -> None:
        for _ in range(DRAWS // BATCH):
            self.sets @ (self.singles @ self.labels)

    def permuted_ranks(self) -> None:
        for _ in range(DRAWS // BATCH):
            scores = self.singles @ self.labels
            np.ascontiguousarray(scores.T).argsort()
            self.sets @ scores

    def pair_sums(self) -> None:
        for sample in range(1, self.values.shape[1]):
            changes = np.abs(self.values[:, :sample] - self.values[:, [sample]])
            self.sets @ changes
            self.sets @ changes**2

    def fold_products(self) -> None:
        for test in np.array_split(np.arange(self.values.shape[1]), FOLDS):
            known = np.delete(self.values, test, axis=1)
            known.T @ known

    def fold_sorts(self) -> None:
        for test in np.array_split(np.arange(self.values.shape[1]), FOLDS):
            np.delete(self.values, test, axis=1).sort()
