new_result <- function(command, output) {
  result <- lapply(output$tables, list2DF)
  if (!is.na(output$model)) result$model <- output$model
  structure(
    c(result, output[c("notes", "warnings")]),
    text = output$text, class = c(paste0("sift_", command), "sift_result")
  )
}

print.sift_result <- function(x, ...) {
  cat(attr(x, "text"))
  invisible(x)
}

summary.sift_result <- function(object, ...) {
  tables <- Filter(is.data.frame, unclass(object))
  structure(
    list(
      text = attr(object, "text"), notes = object$notes, warnings = object$warnings,
      tables = data.frame(table = names(tables), rows = vapply(tables, nrow, 1L), row.names = NULL)
    ),
    class = "summary.sift_result"
  )
}

print.summary.sift_result <- function(x, ...) {
  cat(x$text, "\n", sprintf("note: %s\n", x$notes), sprintf("warning: %s\n", x$warnings), "\n", sep = "")
  print(x$tables, row.names = FALSE)
  invisible(x)
}

predict.sift_train <- function(object, newdata, ...) {
  sift_predict(object, newdata, ...)$predictions
}

sift_example <- function() {
  files <- c(expression = "expression.tsv.gz", pheno = "samples.tsv", sets = "hallmark.gmt")
  lapply(files, function(name) system.file("extdata", name, package = "setsift", mustWork = TRUE))
}
