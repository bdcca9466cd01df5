# Turns R's objects into the core's. No default or check lives here.

as_text <- function(values) {
  if (is.double(values) && !is.object(values)) {
    # as.character would write the id 100000 as 1e+05.
    short <- sprintf("%.15g", values)
    exact <- ifelse(suppressWarnings(as.numeric(short)) == values, short, sprintf("%.17g", values))
    return(as.character(ifelse(is.na(values), NA, exact)))
  }
  enc2utf8(as.character(values))
}

as_text_list <- function(values) {
  converted <- lapply(values, as_text)
  names(converted) <- as_text(names(values))
  converted
}

has_row_names <- function(frame) is.character(attr(frame, "row.names"))

input_error <- function(message) {
  stop(structure(class = c("sift_input_error", "error", "condition"), list(message = message, call = NULL)))
}

as_matrix_input <- function(value, assay = NULL) {
  other_names <- list()
  rows <- NULL
  if (inherits(value, "ExpressionSet")) {
    other_names <- Filter(Negate(is.numeric), Biobase::fData(value))
    value <- Biobase::assayDataElement(value, if (is.null(assay)) "exprs" else assay)
  } else if (inherits(value, "SummarizedExperiment")) {
    other_names <- Filter(is.character, as.list(SummarizedExperiment::rowData(value)))
    value <- SummarizedExperiment::assay(value, if (is.null(assay)) 1 else assay)
  } else if (is.data.frame(value) || inherits(value, c("DataFrame", "TopTags"))) {
    # Text columns are other names for the rows; the first is the name, if the rows are only numbered.
    frame <- as.data.frame(value)
    other_names <- as.list(Filter(Negate(is.numeric), frame))
    named_by_column <- !has_row_names(frame) && length(other_names) > 0
    rows <- if (named_by_column) other_names[[1]] else rownames(frame)
    value <- Filter(is.numeric, frame)
  } else if (is.numeric(value) && is.null(dim(value))) {
    value <- matrix(value, dimnames = list(names(value), "the given scores"))
  }
  matrix_input(as.matrix(value), rows, other_names)
}

matrix_input <- function(value, rows, other_names) {
  if (!is.numeric(value)) input_error("the matrix must hold numbers")
  columns <- colnames(value)
  if (is.null(columns)) columns <- sprintf("S%0*d", nchar(ncol(value)), seq_len(ncol(value)))
  list(
    kind = "matrix", values = value, rows = as_text(if (is.null(rows)) rownames(value) else rows),
    columns = as_text(columns), other_names = as_text_list(other_names)
  )
}

# Joined by name where there are names, and otherwise by position.
as_sheet_input <- function(value, by_position = FALSE) {
  if (is.null(dim(value))) {
    samples <- names(value)
    columns <- list(class = value)
  } else {
    frame <- as.data.frame(value, optional = TRUE)
    samples <- if (has_row_names(frame)) rownames(frame)
    columns <- Filter(is.atomic, as.list(frame))
  }
  by_position <- by_position || (is.null(samples) && length(columns) == 1)
  if (!by_position && !is.null(samples)) columns <- c(list(samples), columns)
  list(kind = "sheet", columns = as_text_list(columns), by_position = by_position)
}

own_sheet <- function(expression) {
  if (inherits(expression, "ExpressionSet")) return(Biobase::pData(expression))
  if (inherits(expression, "SummarizedExperiment")) SummarizedExperiment::colData(expression)
}

as_datasets_input <- function(value) {
  list(kind = "datasets", datasets = lapply(names(value), function(name) {
    pair <- value[[name]]
    list(name = as_text(name), expression = as_matrix_input(pair[[1]]), pheno = as_sheet_input(pair[[2]]))
  }))
}

is_file <- function(option, value) {
  many <- option %in% c("expression", "sets")
  is.character(value) && is.null(dim(value)) && is.null(names(value)) && (many || length(value) == 1)
}

# The input in memory, or NULL if the option is to be passed as text.
as_input <- function(option, value, arguments) {
  if (is_file(option, value)) return(NULL)
  switch(option,
    expression = ,
    ranks = as_matrix_input(value, arguments[["assay"]]),
    pheno = as_sheet_input(value, is.matrix(arguments$expression) && is.null(colnames(arguments$expression))),
    sets = list(kind = "sets", sets = as_text_list(value)),
    genes = ,
    universe = list(kind = "names", names = as_text(value)),
    gene_map = list(kind = "map", from = as_text(names(value)), to = as_text(value)),
    model = list(kind = "text", text = as_text(value$model)),
    models = as_sheet_input(if (inherits(value, "sift_result")) value$models else value, TRUE),
    datasets = as_datasets_input(value)
  )
}

as_words <- function(value) {
  if (is.logical(value)) tolower(value) else if (is.character(value)) as_text(path.expand(value)) else as_text(value)
}

# A Bioconductor object holds its phenotype, in which a column's name may stand for the outcome.
with_own_sheet <- function(command, arguments) {
  sheet <- if ("pheno" %in% names(arguments)) own_sheet(arguments$expression)
  if (is.null(sheet)) return(arguments)
  if (is_file("pheno", arguments$pheno) && arguments$pheno %in% names(sheet)) {
    if (command == "score") return(replace(arguments, "pheno", list(sheet[arguments$pheno])))
    arguments[c("outcome", "pheno")] <- list(arguments$pheno, NULL)
  }
  compares <- !command %in% c("normalize", "score") || !is.null(arguments[["outcome"]])
  if (is.null(arguments$pheno) && compares) arguments$pheno <- sheet
  arguments
}

run_command <- function(command, arguments) {
  arguments <- with_own_sheet(command, arguments)
  given <- Filter(Negate(is.null), arguments[names(arguments) != "assay"])
  inputs <- Map(as_input, names(given), given, MoreArgs = list(arguments = arguments))
  names(given) <- names(inputs) <- chartr("_", "-", names(given))
  in_memory <- !vapply(inputs, is.null, TRUE)
  output <- .Call("native_run", command, lapply(given[!in_memory], as_words), inputs[in_memory], PACKAGE = "setsift")
  if (!is.null(output$input_error)) input_error(output$input_error)
  for (note in output$notes) message(note)
  for (text in output$warnings) warning(text, call. = FALSE)
  new_result(command, output)
}
