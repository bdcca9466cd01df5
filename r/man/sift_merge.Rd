% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_merge}
\alias{sift_merge}
\title{Join the shards of simulate or compare}
\description{Runs \command{setsift merge}. A \code{NULL} argument takes its default.}
\usage{
sift_merge(shards = NULL, restart = NULL, encoding = NULL, decimal = NULL, out = NULL,
           threads = NULL, no_report = NULL)
}
\arguments{
\item{shards}{The output folders of all shards.}
\item{restart}{Discard the checkpoint in the output folder.}
\item{encoding}{Of the text files, such as UTF-16 or WINDOWS-1252. Default: UTF-8.}
\item{decimal}{The decimal mark of a matrix, where it is ambiguous. One of auto, point, comma. Default: auto.}
\item{out}{Where the results go. A rerun replaces the earlier run's files and touches no other.}
\item{threads}{0 is every core that the process may use. Default: 0.}
\item{no_report}{Write tables only.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
