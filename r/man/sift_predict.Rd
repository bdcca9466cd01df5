% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_predict}
\alias{sift_predict}
\title{Classify new samples with a saved model}
\description{Runs \command{setsift predict}. A \code{NULL} argument takes its default.}
\usage{
sift_predict(model = NULL, expression = NULL, gene_map = NULL, max_missing = NULL,
             ignore_case = NULL, encoding = NULL, decimal = NULL, out = NULL,
             threads = NULL, no_report = NULL, assay = NULL)
}
\arguments{
\item{model}{The model.json that train wrote. Or the result of sift_train.}
\item{expression}{Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder. Or a
matrix, data frame, ExpressionSet or SummarizedExperiment.}
\item{gene_map}{A CHIP file, or a table of identifier and gene. Or a named vector.}
\item{max_missing}{Refuse a sample that lacks a larger share of the model's genes. Default: 0.2.}
\item{ignore_case}{Match gene names by their letters alone.}
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
\item{assay}{The assay of a Bioconductor object to use. Default: the first.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
