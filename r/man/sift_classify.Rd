% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_classify}
\alias{sift_classify}
\title{Cross-validate a classifier on gene sets, beside baselines}
\description{Runs \command{setsift classify}. A \code{NULL} argument takes its default.}
\usage{
sift_classify(expression = NULL, pheno = NULL, sets = NULL, cls_order = NULL,
              gene_map = NULL, preset = NULL, outcome = NULL, case = NULL,
              reference = NULL, method = NULL, top = NULL, set_ranks = NULL,
              aggregate = NULL, learner = NULL, group = NULL, permutations = NULL,
              global_null = NULL, ancova_null = NULL, samgs_s0 = NULL,
              gsea_metric = NULL, gsea_weight = NULL, gage_null = NULL,
              gage_direction = NULL, camera_correlation = NULL, seed = NULL,
              min_size = NULL, max_size = NULL, scale = NULL, collapse = NULL,
              max_missing = NULL, multi_gene = NULL, ignore_case = NULL, folds = NULL,
              fold_column = NULL, repeats = NULL, encoding = NULL, decimal = NULL,
              out = NULL, threads = NULL, no_report = NULL, assay = NULL)
}
\arguments{
\item{expression}{Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
matrix, data frame, ExpressionSet or SummarizedExperiment.}
\item{pheno}{A sample sheet or a CLS file. Or a data frame, labels, or a column of the object's own.}
\item{sets}{GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a named list of
genes.}
\item{cls_order}{Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance, index.
Default: auto.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{preset}{hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One of
none, hua2014. Default: none.}
\item{outcome}{The column to test. Default: class, or the only other column.}
\item{case}{Effects are this class minus the reference. Alone, among several classes: against the rest.}
\item{reference}{Default: the class named like a control, or else the first in byte order.}
\item{method}{Ranks the sets: any one method of rank. Default: global.}
\item{top}{How many of the best sets become features; auto chooses by inner cross-validation. Default: 10.}
\item{set_ranks}{In place of --top: any ranks, such as 3,5:8 or last-9:last.}
\item{aggregate}{How a set's genes become a feature; none keeps them all. One of svd, mean, none. Default: svd.}
\item{learner}{At WEKA's defaults. One of svm, knn1, knn3, bayes, tree. Default: svm.}
\item{group}{Samples with the same value, such as a patient's, stay in one fold.}
\item{permutations}{Labellings to draw, 10000 unless set; a design with no more than this is enumerated.}
\item{global_null}{auto is asymptotic, unless a class has under 3 samples or there are over two classes. One of auto,
asymptotic, permutation. Default: auto.}
\item{ancova_null}{approximate uses a shrunken covariance of the set's genes. One of permutation, approximate. Default:
permutation.}
\item{samgs_s0}{Damps genes of small variance. Default: estimated.}
\item{gsea_metric}{How genes are ranked. For a continuous outcome it is always their correlation. One of
signal-to-noise, t, difference, ratio, log2-ratio. Default: signal-to-noise.}
\item{gsea_weight}{The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.}
\item{gage_null}{stouffer is the original's p, which all but ignores the labels. One of permutation, stouffer. Default:
permutation.}
\item{gage_direction}{Which changes count. One of both, up, down. Default: both.}
\item{camera_correlation}{Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own.
Default: auto.}
\item{seed}{The same input and seed give the same bytes. Default: 1.}
\item{min_size}{Leave out sets with fewer measured members. Default: 10.}
\item{max_size}{Leave out sets with more measured members. Default: 500.}
\item{scale}{linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so. One of
auto, as-is, linear, counts. Default: auto.}
\item{collapse}{How several rows of a gene become one; auto is sum for counts, and otherwise max. One of auto, max,
median, mean, sum, abs-max, highest-mean. Default: auto.}
\item{max_missing}{Leave out genes with a larger share of missing values; fill the others with their mean. Default:
0.2.}
\item{multi_gene}{What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.}
\item{ignore_case}{Match gene names by their letters alone, such as mouse Actb to human ACTB.}
\item{folds}{Stratified folds. Default: 10.}
\item{fold_column}{In place of --folds: each sample's fold.}
\item{repeats}{Of the whole cross-validation, with new folds. Default: 1.}
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
\item{assay}{The assay of a Bioconductor object to use. Default: the first.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
