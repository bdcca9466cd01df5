"""Files as users save them, through the command line."""

import gzip
import subprocess

import numpy as np
import pandas as pd
import pytest
from conftest import cli, table, words


@pytest.fixture
def rank(study, tmp_path):
    def run(status=0, **options):
        done = cli("rank", status, **{**study.files, **options}, out=tmp_path / "out", no_report=True)
        return done.stderr if status else (tmp_path / "out" / "results.tsv").read_bytes()

    return run


def test_other_layouts_give_the_same_results(study, rank, tmp_path):
    expected = rank()
    study.frame.to_excel(tmp_path / "x.xlsx")
    study.frame.to_csv(tmp_path / "x.csv", sep=";", decimal=",")
    pd.concat([study.frame, study.frame.sum().to_frame("Total").T]).to_csv(tmp_path / "total.csv")
    for sample in study.frame:
        study.frame[sample].to_csv(tmp_path / f"{sample}.tsv", sep="\t")
    for expression in (*(tmp_path / name for name in ("x.xlsx", "x.csv", "total.csv")), [*tmp_path.glob("S*.tsv")]):
        assert rank(expression=expression) == expected


def test_sets_may_be_columns_or_rs_pairs(study, rank, tmp_path):
    expected = rank()
    pd.DataFrame({name: pd.Series(genes) for name, genes in study.sets.items()}).to_csv(tmp_path / "a.csv", index=False)
    pairs = pd.DataFrame([(name, gene) for name in study.sets for gene in study.sets[name]], columns=["set", "gene"])
    pairs.set_axis(pairs.index + 1).to_csv(tmp_path / "b.txt", sep="\t", index_label=False)
    assert rank(sets=tmp_path / "a.csv") == rank(sets=tmp_path / "b.txt") == expected


def test_read_counters_write_a_file_for_each_sample(study, rank, tmp_path):
    counts = (2**study.frame).round().astype(int)
    counts.to_csv(tmp_path / "counts.csv")
    for tool in ("star", "rsem"):
        (tmp_path / tool).mkdir()
    for sample, own in counts.items():
        lines = "".join(f"{gene}\t{count}\t1\t2\n" for gene, count in own.items())
        (tmp_path / "star" / f"{sample}_ReadsPerGene.out.tab").write_text("N_unmapped\t9\t9\t9\n" + lines)
        rsem = pd.DataFrame({"ids": "a,b", "length": 9, "effective_length": 8, "expected_count": own, "TPM": 1.5})
        rsem.to_csv(tmp_path / "rsem" / f"{sample}.genes.results", sep="\t")
    expected = rank(expression=tmp_path / "counts.csv", scale="counts")
    assert rank(expression=tmp_path / "star") == rank(expression=tmp_path / "rsem") == expected


def test_a_pipe_is_a_file(study, rank, tmp_path):
    line = words("rank", **{**study.files, "expression": "/dev/stdin"}, out=tmp_path / "piped")
    subprocess.run(line, input=gzip.compress(study.files["expression"].read_bytes()), check=True, capture_output=True)
    assert (tmp_path / "piped" / "results.tsv").read_bytes() == rank()


def test_numbered_samples_are_not_joined_to_row_numbers(study, rank, tmp_path):
    numbers = np.random.default_rng(2).permutation(40) + 1
    study.frame.set_axis(numbers, axis=1).to_csv(tmp_path / "x.csv")
    pd.DataFrame({"sample": numbers, "class": list(study.classes)}, index=range(1, 41)).to_csv(tmp_path / "p.csv")
    rank(expression=tmp_path / "x.csv", pheno=tmp_path / "p.csv")
    assert table(tmp_path / "out" / "results.tsv")["p_value"][0] < 1e-10


def test_what_is_ambiguous_is_refused_with_its_cause(study, rank, tmp_path):
    (tmp_path / "counts.csv").write_text("gene;a;b\nG1;1.234;987\nG2;12.500;0\nG3;15;2.001\n")
    assert "--decimal" in rank(2, expression=tmp_path / "counts.csv")
    study.classes.to_frame().assign(lot=np.arange(40) // 10 + 1).to_csv(tmp_path / "p.csv")
    assert "lot:category" in rank(2, pheno=tmp_path / "p.csv", covariate="lot")
    as_category = rank(pheno=tmp_path / "p.csv", covariate="lot:category")
    assert as_category != rank(pheno=tmp_path / "p.csv", covariate="lot:number")
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"gene\ta\tb\n" + b"\n" * 50_000_000))
    assert "bomb.gz" in rank(2, expression=tmp_path / "bomb.gz")


@pytest.mark.parametrize("text", ["G000, G001\nG002, G003\n", ",gene,logFC\n9,G000,1\n3,G001,1\n7,G002,1\n5,G003,1\n"])
def test_a_list_keeps_all_its_genes(text, study, tmp_path):
    (tmp_path / "list.csv").write_text(text)
    cli("ora", **{**study.jobs()["ora"], "genes": tmp_path / "list.csv"}, out=tmp_path / "out")
    assert table(tmp_path / "out" / "genes.tsv")["listed"].sum() == 4


def test_adjusted_p_values_rank_the_significant_genes_first(study, tmp_path):
    pd.DataFrame({"avg_log2FC": study.scores, "p_val_adj": np.exp(-9 * study.scores**2)}).to_csv(tmp_path / "de.csv")
    cli("prerank", ranks=tmp_path / "de.csv", rank_by="p_val_adj", sets=study.files["sets"], out=tmp_path / "out")
    assert table(tmp_path / "out" / "results.tsv")["set"][0] == "SET00"
