\name{sift_example}
\alias{sift_example}
\title{The example data}
\description{
79 adults with B-cell acute lymphoblastic leukaemia, with and without the BCR/ABL fusion, and the 50 Hallmark gene sets.
}
\usage{sift_example()}
\value{A list of three paths: \code{expression}, \code{pheno} and \code{sets}.}
\source{
Chiaretti et al. 2004, from Bioconductor's ALL package (Artistic-2.0). MSigDB v7.5.1 (Liberzon et al. 2015; CC BY 4.0,
copyright Broad Institute, Inc., Massachusetts Institute of Technology and Regents of the University of California).
}
\examples{
files <- sift_example()
sift_rank(files$expression, files$pheno, files$sets)
}
