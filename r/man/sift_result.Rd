\name{sift_result}
\alias{sift_result}
\alias{print.sift_result}
\alias{summary.sift_result}
\alias{print.summary.sift_result}
\alias{predict.sift_train}
\title{Results of setsift}
\description{
Every \code{sift_} function returns a list with a data frame for each table that the command writes, named as the
table's file is, and with its \code{notes} and \code{warnings}. After \code{\link{sift_train}} it also holds the
\code{model}, as the text of a model.json. Bad input raises an error of class \code{sift_input_error}.
}
\usage{
\method{print}{sift_result}(x, ...)
\method{summary}{sift_result}(object, ...)
\method{print}{summary.sift_result}(x, ...)
\method{predict}{sift_train}(object, newdata, ...)
}
\arguments{
\item{x, object}{A result.}
\item{newdata}{Genes by samples, in any form that \code{\link{sift_predict}} takes.}
\item{...}{For \code{predict}, further arguments of \code{\link{sift_predict}}.}
}
\value{\code{predict} gives a data frame of \code{sample}, \code{predicted} and \code{score}.}
\examples{
files <- sift_example()
model <- sift_train(files$expression, files$pheno, files$sets, top = 3)
summary(model)
head(predict(model, files$expression))
}
