% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_models}
\alias{sift_models}
\title{Find the genes of a cohort that split it into two classes}
\description{Runs \command{setsift models}. A \code{NULL} argument takes its default.}
\usage{
sift_models(expression = NULL, sets = NULL, gene_map = NULL, preset = NULL,
            min_prior = NULL, bins = NULL, per_bin = NULL, min_size = NULL,
            max_size = NULL, exclude_sets = NULL, scale = NULL, collapse = NULL,
            max_missing = NULL, multi_gene = NULL, ignore_case = NULL, encoding = NULL,
            decimal = NULL, out = NULL, threads = NULL, no_report = NULL, assay = NULL)
}
\arguments{
\item{expression}{Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
matrix, data frame, ExpressionSet or SummarizedExperiment.}
\item{sets}{GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a named list of
genes.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{preset}{hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it. One of
none, hua2014. Default: hua2014.}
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
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
\item{assay}{The assay of a Bioconductor object to use. Default: the first.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
