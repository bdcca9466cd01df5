% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_ora}
\alias{sift_ora}
\title{Test which gene sets are over-represented in a list of genes}
\description{Runs \command{setsift ora}. A \code{NULL} argument takes its default.}
\usage{
sift_ora(genes = NULL, universe = NULL, sets = NULL, gene_map = NULL, min_size = NULL,
         max_size = NULL, multi_gene = NULL, ignore_case = NULL, encoding = NULL,
         decimal = NULL, out = NULL, threads = NULL, no_report = NULL)
}
\arguments{
\item{genes}{The genes of interest: a list, or a table's first column. Or the names.}
\item{universe}{Every gene that could have been among them; the expression matrix will do. Or the names.}
\item{sets}{GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a named list of
genes.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{min_size}{Leave out sets with fewer measured members. Default: 10.}
\item{max_size}{Leave out sets with more measured members. Default: 500.}
\item{multi_gene}{What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.}
\item{ignore_case}{Match gene names by their letters alone, such as mouse Actb to human ACTB.}
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
