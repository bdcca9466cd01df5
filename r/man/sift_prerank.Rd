% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_prerank}
\alias{sift_prerank}
\title{Test gene sets on a ranked list of genes}
\description{Runs \command{setsift prerank}. A \code{NULL} argument takes its default.}
\usage{
sift_prerank(ranks = NULL, sets = NULL, gene_map = NULL, rank_by = NULL,
             gsea_weight = NULL, seed = NULL, min_size = NULL, max_size = NULL,
             multi_gene = NULL, ignore_case = NULL, collapse = NULL, encoding = NULL,
             decimal = NULL, out = NULL, threads = NULL, no_report = NULL)
}
\arguments{
\item{ranks}{An RNK file, or a table from DESeq2, limma or edgeR, with every tested gene. Or a named vector or data
frame.}
\item{sets}{GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated. Or a named list of
genes.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{rank_by}{Default: limma's t, DESeq2's stat, edgeR's signed root of F or LR, or else signed -log10 p.}
\item{gsea_weight}{The power of a gene's score in the running sum; 0 is the classic statistic. Default: 1.}
\item{seed}{The same input and seed give the same bytes. Default: 1.}
\item{min_size}{Leave out sets with fewer measured members. Default: 10.}
\item{max_size}{Leave out sets with more measured members. Default: 500.}
\item{multi_gene}{What becomes of a row that names several genes (A /// B). One of drop, first, all. Default: drop.}
\item{ignore_case}{Match gene names by their letters alone, such as mouse Actb to human ACTB.}
\item{collapse}{How several scores of a gene become one. One of auto, max, median, mean, sum, abs-max, highest-mean.
Default: abs-max.}
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
