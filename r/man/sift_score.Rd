% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_score}
\alias{sift_score}
\title{Give each set a value in each sample}
\description{Runs \command{setsift score}. A \code{NULL} argument takes its default.}
\usage{
sift_score(expression = NULL, sets = NULL, pheno = NULL, cls_order = NULL,
           gene_map = NULL, method = NULL, min_size = NULL, max_size = NULL,
           scale = NULL, collapse = NULL, max_missing = NULL, multi_gene = NULL,
           ignore_case = NULL, encoding = NULL, decimal = NULL, out = NULL,
           threads = NULL, no_report = NULL, assay = NULL)
}
\arguments{
\item{expression}{Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
matrix, data frame, ExpressionSet or SummarizedExperiment.}
\item{sets}{GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a named list of
genes.}
\item{pheno}{A sample sheet or a CLS file. Or a data frame, labels, or a column of the object's own.}
\item{cls_order}{Whether a CLS's first name is the first code to appear, or the lowest. One of auto, appearance, index.
Default: auto.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{method}{How a set's genes become one value. One of mean, svd, zscore, plage, ssgsea, gsva. Default: mean.}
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
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
\item{assay}{The assay of a Bioconductor object to use. Default: the first.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
