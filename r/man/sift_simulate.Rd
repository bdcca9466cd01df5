% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_simulate}
\alias{sift_simulate}
\title{Measure which method finds a known truth in this cohort}
\description{Runs \command{setsift simulate}. A \code{NULL} argument takes its default.}
\usage{
sift_simulate(expression = NULL, sets = NULL, gene_map = NULL, models = NULL,
              quick = NULL, preset = NULL, truth = NULL, sample_sizes = NULL,
              repeats = NULL, runs = NULL, shift = NULL, shifted_share = NULL,
              ties = NULL, method = NULL, permutations = NULL, global_null = NULL,
              ancova_null = NULL, samgs_s0 = NULL, gsea_metric = NULL,
              gsea_weight = NULL, gage_null = NULL, gage_direction = NULL,
              camera_correlation = NULL, seed = NULL, master = NULL, min_prior = NULL,
              bins = NULL, per_bin = NULL, min_size = NULL, max_size = NULL,
              exclude_sets = NULL, scale = NULL, collapse = NULL, max_missing = NULL,
              multi_gene = NULL, ignore_case = NULL, restart = NULL, shard = NULL,
              encoding = NULL, decimal = NULL, out = NULL, threads = NULL,
              no_report = NULL, assay = NULL)
}
\arguments{
\item{expression}{Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
matrix, data frame, ExpressionSet or SummarizedExperiment.}
\item{sets}{GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a named list of
genes.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{models}{The models.tsv of setsift models. Default: fit and choose them now. Or the result of sift_models.}
\item{quick}{A recommendation in minutes: 40 samples, the master, weak and null truths, 300 runs of each.}
\item{preset}{hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One of
none, hua2014. Default: hua2014.}
\item{truth}{What decides the labels: one master gene, two, a weak shift in one set, or nothing. One of master, weak,
null, and, or, xor. Default: master.}
\item{sample_sizes}{Of the simulated studies. Default: 20,40,60.}
\item{repeats}{Studies for each model and sample size. Default: 100.}
\item{runs}{Studies for the weak and null truths, which have no models. Default: --repeats.}
\item{shift}{For the weak truth, in each gene's standard deviations. Default: 0.75.}
\item{shifted_share}{For the weak truth, the share of the set's genes that move. Default: 0.5.}
\item{ties}{How equal p-values are ordered; file-order reproduces the originals' bias. One of evidence, file-order.
Default: evidence.}
\item{method}{Some of global, ancova, samgs, gsea, gsa, safe, gage, camera, fry, omnibus; or all, for the seven of Hua
et al. Default: all.}
\item{permutations}{Labellings to draw, 10000 unless set; a design with no more than this is enumerated.}
\item{global_null}{auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
asymptotic, permutation. Default: asymptotic.}
\item{ancova_null}{approximate uses a shrunken covariance of the set's genes. One of permutation, approximate. Default:
permutation.}
\item{samgs_s0}{Damps genes of small variance. Default: estimated.}
\item{gsea_metric}{How genes are ranked. For a continuous outcome it is always their correlation. One of
signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.}
\item{gsea_weight}{The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.}
\item{gage_null}{stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer. Default:
stouffer.}
\item{gage_direction}{Which changes count. One of both, up, down. Default: both.}
\item{camera_correlation}{Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
Default: auto.}
\item{seed}{The same input and seed give the same bytes. Default: 1.}
\item{master}{Use these, in place of choosing.}
\item{min_prior}{The least share of samples in a master gene's smaller class. Default: 0.1.}
\item{bins}{Even bins of prior. Default: 10.}
\item{per_bin}{The genes of lowest Bayes error to take from each. Default: 10.}
\item{min_size}{Leave out sets with fewer measured members. Default: 10.}
\item{max_size}{Leave out sets with more measured members. Default: 150.}
\item{exclude_sets}{Sets derived from this cohort: a file of names, or a name in which * is any text.}
\item{scale}{linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
auto, as-is, linear, counts. Default: auto.}
\item{collapse}{How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
median, mean, sum, abs-max, highest-mean. Default: auto.}
\item{max_missing}{Leave out genes with a larger share of missing values; fill the others with their mean. Default:
0.2.}
\item{multi_gene}{What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.}
\item{ignore_case}{Match gene names by their letters alone, such as mouse Actb to human ACTB.}
\item{restart}{Discard the checkpoint in the output folder.}
\item{shard}{Do part I of N, from 1; merge joins the parts. Default: 1/1.}
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
\item{assay}{The assay of a Bioconductor object to use. Default: the first.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
