# Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
from __future__ import annotations

from collections.abc import Sequence

from ._inputs import Datasets, Expression, File, GeneMap, Genes, Model, Models, Pheno, Ranks, Sets, run
from ._result import Result


def rank(
    expression: Expression | None = None,
    pheno: Pheno | None = None,
    sets: Sets | None = None,
    *,
    cls_order: str | None = None,
    gene_map: GeneMap | None = None,
    preset: str | None = None,
    outcome: str | None = None,
    case: str | None = None,
    reference: str | None = None,
    outcome_type: str | None = None,
    covariate: str | Sequence[str] | None = None,
    block: str | None = None,
    method: str | Sequence[str] | None = None,
    permutations: int | None = None,
    global_null: str | None = None,
    ancova_null: str | None = None,
    samgs_s0: float | None = None,
    gsea_metric: str | None = None,
    gsea_weight: float | None = None,
    gage_null: str | None = None,
    gage_direction: str | None = None,
    camera_correlation: float | str | None = None,
    tail: str | None = None,
    stability: int | None = None,
    seed: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Test which gene sets differ between samples.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        pheno: A sample sheet or a CLS file. Or a data frame, labels, or a column of `obs`.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        cls_order: Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance,
            index. Default: auto.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        preset: hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One
            of none, hua2014. Default: none.
        outcome: The column to test. Default: class, or the only other column.
        case: Effects are this class minus the reference. Alone, among several classes: against the rest.
        reference: Default: the class named like a control, or else the first in byte order.
        outcome_type: Needed when a few numbers could be classes or doses. One of auto, classes, continuous. Default:
            auto.
        covariate: Adjust for this column; COLUMN:number or COLUMN:category fixes its type. May be repeated.
        block: Pairs or batches: labels are permuted within them.
        method: Some of global, ancova, samgs, gsea, gsa, safe, gage, camera, fry, omnibus; or all, for the seven of Hua
            et al. Default: global.
        permutations: Labellings to draw, 10000 unless set; a design with no more than this is enumerated.
        global_null: auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
            asymptotic, permutation. Default: auto.
        ancova_null: approximate uses a shrunken covariance of the set's genes. One of permutation, approximate.
            Default: permutation.
        samgs_s0: Damps genes of small variance. Default: estimated.
        gsea_metric: How genes are ranked. For a continuous outcome it is always their correlation. One of
            signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.
        gsea_weight: The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.
        gage_null: stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer.
            Default: permutation.
        gage_direction: Which changes count. One of both, up, down. Default: both.
        camera_correlation: Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
            Default: auto.
        tail: Estimates p_tail below the permutation floor; auto splits where that is cheap, and fits otherwise. One of
            auto, fit, splitting, none. Default: auto.
        stability: Rank again in this many half-samples, to show how well the list would repeat. Default: 0.
        seed: The same input and seed give the same bytes. Default: 1.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("rank", locals())


def prerank(
    ranks: Ranks | None = None,
    sets: Sets | None = None,
    *,
    gene_map: GeneMap | None = None,
    rank_by: str | None = None,
    gsea_weight: float | None = None,
    seed: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    collapse: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
) -> Result:
    """Test gene sets on a ranked list of genes.

    Args:
        ranks: An RNK file, or a table from DESeq2, limma or edgeR, with every tested gene. Or a series or data frame.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        rank_by: Default: limma's t, DESeq2's stat, edgeR's signed root of F or LR, or else signed -log10 p.
        gsea_weight: The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.
        seed: The same input and seed give the same bytes. Default: 1.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        collapse: How several scores of a gene become one. One of auto, max, median, mean, sum, abs-max, highest-mean.
            Default: abs-max.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
    """
    return run("prerank", locals())


def ora(
    genes: Genes | None = None,
    universe: Genes | None = None,
    sets: Sets | None = None,
    *,
    gene_map: GeneMap | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
) -> Result:
    """Test which gene sets are over-represented in a list of genes.

    Args:
        genes: The genes of interest: a list, or a table's first column. Or the names.
        universe: Every gene that could have been among them; the expression matrix will do. Or the names.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
    """
    return run("ora", locals())


def score(
    expression: Expression | None = None,
    sets: Sets | None = None,
    *,
    pheno: Pheno | None = None,
    cls_order: str | None = None,
    gene_map: GeneMap | None = None,
    method: str | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Give each set a value in each sample.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        pheno: A sample sheet or a CLS file. Or a data frame, labels, or a column of `obs`.
        cls_order: Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance,
            index. Default: auto.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        method: How a set's genes become one value. One of mean, svd, zscore, plage, ssgsea, gsva. Default: mean.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("score", locals())


def normalize(
    expression: Expression | None = None,
    pheno: Pheno | None = None,
    *,
    cls_order: str | None = None,
    sets: Sets | None = None,
    gene_map: GeneMap | None = None,
    outcome: str | None = None,
    case: str | None = None,
    reference: str | None = None,
    outcome_type: str | None = None,
    covariate: str | Sequence[str] | None = None,
    block: str | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Write the matrix as the methods would see it.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        pheno: A sample sheet or a CLS file. Or a data frame, labels, or a column of `obs`.
        cls_order: Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance,
            index. Default: auto.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        outcome: The column to test. Default: class, or the only other column.
        case: Effects are this class minus the reference. Alone, among several classes: against the rest.
        reference: Default: the class named like a control, or else the first in byte order.
        outcome_type: Needed when a few numbers could be classes or doses. One of auto, classes, continuous. Default:
            auto.
        covariate: Adjust for this column; COLUMN:number or COLUMN:category fixes its type. May be repeated.
        block: Pairs or batches: labels are permuted within them.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("normalize", locals())


def models(
    expression: Expression | None = None,
    sets: Sets | None = None,
    *,
    gene_map: GeneMap | None = None,
    preset: str | None = None,
    min_prior: float | None = None,
    bins: int | None = None,
    per_bin: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    exclude_sets: str | Sequence[str] | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Find the genes of a cohort that split it into two classes.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        preset: hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One
            of none, hua2014. Default: hua2014.
        min_prior: The least share of samples in a master gene's smaller class. Default: 0.1.
        bins: Even bins of prior. Default: 10.
        per_bin: The genes of lowest Bayes error to take from each. Default: 10.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 150.
        exclude_sets: Sets derived from this cohort: a file of names, or a name in which * is any text.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("models", locals())


def simulate(
    expression: Expression | None = None,
    sets: Sets | None = None,
    *,
    gene_map: GeneMap | None = None,
    models: Models | None = None,
    quick: bool | None = None,
    preset: str | None = None,
    truth: str | Sequence[str] | None = None,
    sample_sizes: int | Sequence[int] | None = None,
    repeats: int | None = None,
    runs: int | None = None,
    shift: float | None = None,
    shifted_share: float | None = None,
    ties: str | Sequence[str] | None = None,
    method: str | Sequence[str] | None = None,
    permutations: int | None = None,
    global_null: str | None = None,
    ancova_null: str | None = None,
    samgs_s0: float | None = None,
    gsea_metric: str | None = None,
    gsea_weight: float | None = None,
    gage_null: str | None = None,
    gage_direction: str | None = None,
    camera_correlation: float | str | None = None,
    seed: int | None = None,
    master: str | Sequence[str] | None = None,
    min_prior: float | None = None,
    bins: int | None = None,
    per_bin: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    exclude_sets: str | Sequence[str] | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    restart: bool | None = None,
    shard: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Measure which method finds a known truth in this cohort.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        models: The models.tsv of setsift models. Default: fit and choose them now. Or the result of `models`.
        quick: A recommendation in minutes: 40 samples, the master, weak and null truths, 300 runs of each.
        preset: hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One
            of none, hua2014. Default: hua2014.
        truth: What decides the labels: one master gene, two, a weak shift in one set, or nothing. One of master, weak,
            null, and, or, xor. Default: master.
        sample_sizes: Of the simulated studies. Default: 20,40,60.
        repeats: Studies for each model and sample size. Default: 100.
        runs: Studies for the weak and null truths, which have no models. Default: --repeats.
        shift: For the weak truth, in each gene's standard deviations. Default: 0.75.
        shifted_share: For the weak truth, the share of the set's genes that move. Default: 0.5.
        ties: How equal p-values are ordered; file-order reproduces the originals' bias. One of evidence, file-order.
            Default: evidence.
        method: Some of global, ancova, samgs, gsea, gsa, safe, gage, camera, fry, omnibus; or all, for the seven of Hua
            et al. Default: all.
        permutations: Labellings to draw, 10000 unless set; a design with no more than this is enumerated.
        global_null: auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
            asymptotic, permutation. Default: asymptotic.
        ancova_null: approximate uses a shrunken covariance of the set's genes. One of permutation, approximate.
            Default: permutation.
        samgs_s0: Damps genes of small variance. Default: estimated.
        gsea_metric: How genes are ranked. For a continuous outcome it is always their correlation. One of
            signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.
        gsea_weight: The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.
        gage_null: stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer.
            Default: stouffer.
        gage_direction: Which changes count. One of both, up, down. Default: both.
        camera_correlation: Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
            Default: auto.
        seed: The same input and seed give the same bytes. Default: 1.
        master: Use these, in place of choosing.
        min_prior: The least share of samples in a master gene's smaller class. Default: 0.1.
        bins: Even bins of prior. Default: 10.
        per_bin: The genes of lowest Bayes error to take from each. Default: 10.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 150.
        exclude_sets: Sets derived from this cohort: a file of names, or a name in which * is any text.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        restart: Discard the checkpoint in the output folder.
        shard: Do part I of N, from 1; merge joins the parts. Default: 1/1.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("simulate", locals())


def classify(
    expression: Expression | None = None,
    pheno: Pheno | None = None,
    sets: Sets | None = None,
    *,
    cls_order: str | None = None,
    gene_map: GeneMap | None = None,
    preset: str | None = None,
    outcome: str | None = None,
    case: str | None = None,
    reference: str | None = None,
    method: str | None = None,
    top: int | str | None = None,
    set_ranks: str | None = None,
    aggregate: str | None = None,
    learner: str | None = None,
    group: str | None = None,
    permutations: int | None = None,
    global_null: str | None = None,
    ancova_null: str | None = None,
    samgs_s0: float | None = None,
    gsea_metric: str | None = None,
    gsea_weight: float | None = None,
    gage_null: str | None = None,
    gage_direction: str | None = None,
    camera_correlation: float | str | None = None,
    seed: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    folds: int | None = None,
    fold_column: str | None = None,
    repeats: int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Cross-validate a classifier on gene sets, beside baselines.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        pheno: A sample sheet or a CLS file. Or a data frame, labels, or a column of `obs`.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        cls_order: Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance,
            index. Default: auto.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        preset: hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One
            of none, hua2014. Default: none.
        outcome: The column to test. Default: class, or the only other column.
        case: Effects are this class minus the reference. Alone, among several classes: against the rest.
        reference: Default: the class named like a control, or else the first in byte order.
        method: Ranks the sets: any one method of rank. Default: global.
        top: How many of the best sets become features; auto chooses by inner cross-validation. Default: 10.
        set_ranks: In place of --top: any ranks, such as 3,5:8 or last-9:last.
        aggregate: How a set's genes become a feature; none keeps them all. One of svd, mean, none. Default: svd.
        learner: At WEKA's defaults. One of svm, knn1, knn3, bayes, tree. Default: svm.
        group: Samples with the same value, such as a patient's, stay in one fold.
        permutations: Labellings to draw, 10000 unless set; a design with no more than this is enumerated.
        global_null: auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
            asymptotic, permutation. Default: auto.
        ancova_null: approximate uses a shrunken covariance of the set's genes. One of permutation, approximate.
            Default: permutation.
        samgs_s0: Damps genes of small variance. Default: estimated.
        gsea_metric: How genes are ranked. For a continuous outcome it is always their correlation. One of
            signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.
        gsea_weight: The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.
        gage_null: stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer.
            Default: permutation.
        gage_direction: Which changes count. One of both, up, down. Default: both.
        camera_correlation: Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
            Default: auto.
        seed: The same input and seed give the same bytes. Default: 1.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        folds: Stratified folds. Default: 10.
        fold_column: In place of --folds: each sample's fold.
        repeats: Of the whole cross-validation, with new folds. Default: 1.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("classify", locals())


def train(
    expression: Expression | None = None,
    pheno: Pheno | None = None,
    sets: Sets | None = None,
    *,
    cls_order: str | None = None,
    gene_map: GeneMap | None = None,
    preset: str | None = None,
    outcome: str | None = None,
    case: str | None = None,
    reference: str | None = None,
    method: str | None = None,
    top: int | str | None = None,
    set_ranks: str | None = None,
    aggregate: str | None = None,
    learner: str | None = None,
    group: str | None = None,
    permutations: int | None = None,
    global_null: str | None = None,
    ancova_null: str | None = None,
    samgs_s0: float | None = None,
    gsea_metric: str | None = None,
    gsea_weight: float | None = None,
    gage_null: str | None = None,
    gage_direction: str | None = None,
    camera_correlation: float | str | None = None,
    seed: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    folds: int | None = None,
    fold_column: str | None = None,
    repeats: int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Learn a classifier from all samples and save it.

    Args:
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        pheno: A sample sheet or a CLS file. Or a data frame, labels, or a column of `obs`.
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        cls_order: Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance,
            index. Default: auto.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        preset: hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One
            of none, hua2014. Default: none.
        outcome: The column to test. Default: class, or the only other column.
        case: Effects are this class minus the reference. Alone, among several classes: against the rest.
        reference: Default: the class named like a control, or else the first in byte order.
        method: Ranks the sets: any one method of rank. Default: global.
        top: How many of the best sets become features; auto chooses by inner cross-validation. Default: 10.
        set_ranks: In place of --top: any ranks, such as 3,5:8 or last-9:last.
        aggregate: How a set's genes become a feature; none keeps them all. One of svd, mean, none. Default: svd.
        learner: At WEKA's defaults. One of svm, knn1, knn3, bayes, tree. Default: svm.
        group: Samples with the same value, such as a patient's, stay in one fold.
        permutations: Labellings to draw, 10000 unless set; a design with no more than this is enumerated.
        global_null: auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
            asymptotic, permutation. Default: auto.
        ancova_null: approximate uses a shrunken covariance of the set's genes. One of permutation, approximate.
            Default: permutation.
        samgs_s0: Damps genes of small variance. Default: estimated.
        gsea_metric: How genes are ranked. For a continuous outcome it is always their correlation. One of
            signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.
        gsea_weight: The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.
        gage_null: stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer.
            Default: permutation.
        gage_direction: Which changes count. One of both, up, down. Default: both.
        camera_correlation: Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
            Default: auto.
        seed: The same input and seed give the same bytes. Default: 1.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        folds: Stratified folds. Default: 10.
        fold_column: In place of --folds: each sample's fold.
        repeats: Of the whole cross-validation, with new folds. Default: 1.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("train", locals())


def predict(
    model: Model | None = None,
    expression: Expression | None = None,
    *,
    gene_map: GeneMap | None = None,
    max_missing: float | None = None,
    ignore_case: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
    layer: str | None = None,
    genes: str | Sequence[str] | None = None,
    samples: str | Sequence[str] | None = None,
) -> Result:
    """Classify new samples with a saved model.

    Args:
        model: The model.json that train wrote. Or the result of `train`.
        expression: Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
            data frame, array or AnnData.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        max_missing: Refuse a sample that lacks a larger share of the model's genes. Default: 0.2.
        ignore_case: Match gene names by their letters alone.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
        layer: The layer of an AnnData to use, in place of `X`.
        genes: The names of an array's rows.
        samples: The names of an array's columns.
    """
    return run("predict", locals())


def compare(
    datasets: Datasets | None = None,
    sets: Sets | None = None,
    *,
    gene_map: GeneMap | None = None,
    outcome: str | None = None,
    method: str | Sequence[str] | None = None,
    permutations: int | None = None,
    global_null: str | None = None,
    ancova_null: str | None = None,
    samgs_s0: float | None = None,
    gsea_metric: str | None = None,
    gsea_weight: float | None = None,
    gage_null: str | None = None,
    gage_direction: str | None = None,
    camera_correlation: float | str | None = None,
    folds: int | None = None,
    group: str | None = None,
    seed: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    scale: str | None = None,
    collapse: str | None = None,
    max_missing: float | None = None,
    multi_gene: str | None = None,
    ignore_case: bool | None = None,
    restart: bool | None = None,
    shard: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
) -> Result:
    """Try every way to build a classifier, on several data sets.

    Args:
        datasets: A table of name, expression and pheno, with paths relative to it. Or a dictionary of (expression,
            pheno).
        sets: GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a dictionary of
            genes.
        gene_map: A CHIP file, or a table of identifier and gene. Or a dictionary.
        outcome: The column of classes in every sheet. Default: class, or the only other column.
        method: Some of global, ancova, samgs, gsea, gsa, safe, gage, camera, fry, omnibus; or all, for the seven of Hua
            et al. Default: gsea,samgs,global.
        permutations: Labellings to draw, 10000 unless set; a design with no more than this is enumerated. Default:
            1000.
        global_null: auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
            asymptotic, permutation. Default: auto.
        ancova_null: approximate uses a shrunken covariance of the set's genes. One of permutation, approximate.
            Default: permutation.
        samgs_s0: Damps genes of small variance. Default: estimated.
        gsea_metric: How genes are ranked. For a continuous outcome it is always their correlation. One of
            signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.
        gsea_weight: The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.
        gage_null: stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer.
            Default: permutation.
        gage_direction: Which changes count. One of both, up, down. Default: both.
        camera_correlation: Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
            Default: auto.
        folds: Stratified folds. Default: 10.
        group: Samples with the same value, such as a patient's, stay in one fold.
        seed: The same input and seed give the same bytes. Default: 1.
        min_size: Leave out sets with fewer measured members. Default: 10.
        max_size: Leave out sets with more measured members. Default: 500.
        scale: linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
            auto, as-is, linear, counts. Default: auto.
        collapse: How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
            median, mean, sum, abs-max, highest-mean. Default: auto.
        max_missing: Leave out genes with a larger share of missing values; fill the others with their mean. Default:
            0.2.
        multi_gene: What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.
        ignore_case: Match gene names by their letters alone, such as mouse Actb to human ACTB.
        restart: Discard the checkpoint in the output folder.
        shard: Do part I of N, from 1; merge joins the parts. Default: 1/1.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
    """
    return run("compare", locals())


def merge(
    shards: File | Sequence[File] | None = None,
    *,
    restart: bool | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
) -> Result:
    """Join the shards of simulate or compare.

    Args:
        shards: The output folders of all shards.
        restart: Discard the checkpoint in the output folder.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
    """
    return run("merge", locals())


def report(
    folder: File | Sequence[File] | None = None,
) -> Result:
    """Build a finished run's report again.

    Args:
        folder: The --out of a finished run.
    """
    return run("report", locals())


def plot(
    folder: File | Sequence[File] | None = None,
    set: str | Sequence[str] | None = None,
    *,
    method: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    out: File | None = None,
    threads: int | None = None,
    no_report: bool | None = None,
) -> Result:
    """Draw the figures of any set of a finished run.

    Args:
        folder: The --out of rank, prerank or ora.
        set: A tested set; may be repeated.
        method: Whose driver genes and p-value to show. Default: the first.
        encoding: Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.
        decimal: The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.
        out: Where the results go. A rerun replaces the earlier run's files and touches no other.
        threads: 0 is every core that the process may use. Default: 0.
        no_report: Write tables only.
    """
    return run("plot", locals())
