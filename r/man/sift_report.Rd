% Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.
\name{sift_report}
\alias{sift_report}
\title{Build a finished run's report again}
\description{Runs \command{setsift report}. A \code{NULL} argument takes its default.}
\usage{
sift_report(folder = NULL)
}
\arguments{
\item{folder}{The --out of a finished run.}
}
\value{A \code{\link{sift_result}}.}
\seealso{\code{\link{sift_example}}}
