# Times calls on a study that is in memory, as calls.py does, with the same arguments and output.
words <- commandArgs(TRUE)
in_study <- function(name) file.path(words[1], name)
study <- jsonlite::read_json(in_study("study.json"))
sheet <- read.delim(in_study("pheno.tsv"), row.names = 1, check.names = FALSE)
ranks <- with(read.delim(in_study("genes.rnk"), header = FALSE, quote = ""), setNames(V2, V1))
x <- readBin(in_study("expression.f64"), "double", length(ranks) * nrow(sheet))
x <- matrix(x, length(ranks), dimnames = list(names(ranks), rownames(sheet)))
lines <- strsplit(readLines(in_study("sets.gmt")), "\t")
sets <- setNames(lapply(lines, `[`, -(1:2)), vapply(lines, `[`, "", 1))
listed <- readLines(in_study("listed.txt"))
inputs <- list(
  expression = x, pheno = sheet, sets = sets, ranks = ranks, genes = listed, universe = names(ranks),
  datasets = list(study = list(x, sheet))
)

y <- as.integer(factor(sheet$class)) - 1
index <- split(match(unlist(sets), rownames(x)), rep(seq_along(sets), lengths(sets)))
terms <- data.frame(sheet[unlist(study$design)], row.names = colnames(x))
null_model <- if (ncol(terms) > 0) model.matrix(~., terms) else cbind(rep(1, length(y)))
design <- cbind(null_model, y)
membership <- function() vapply(index, function(members) as.numeric(seq_len(nrow(x)) %in% members), numeric(nrow(x)))
serial <- function() BiocParallel::SerialParam()
scores <- function(method) GSVA::gsva(x, sets, method = method, verbose = FALSE)

peers <- alist(
  globaltest = globaltest::gt(y, t(x), null = null_model, subsets = sets),
  GlobalAncova = GlobalAncova::GlobalAncova(
    x, group = y, covars = if (ncol(terms) > 0) null_model[, -1], test.genes = sets, method = "permutation",
    perm = draws
  ),
  fgsea.label = fgsea::fgseaLabel(sets, x, y, nperm = draws, BPPARAM = serial()),
  GSA = GSA::GSA(
    x, y + 1, sets, rownames(x), resp.type = "Two class unpaired", nperms = draws, minsize = 10,
    maxsize = study$max_size
  ),
  safe = safe::safe(x, y, membership(), Pi.mat = draws, print.it = FALSE),
  gage = gage::gage(
    x, sets, ref = which(y == 0), samp = which(y == 1), compare = "unpaired", same.dir = FALSE,
    set.size = c(10, study$max_size)
  ),
  fgsea.prerank = fgsea::fgsea(sets, ranks, BPPARAM = serial()),
  fgsea.ora = fgsea::fora(sets, listed, names(ranks)),
  GSVA.gsva = scores("gsva"),
  GSVA.ssgsea = scores("ssgsea"),
  GSVA.plage = scores("plage"),
  GSVA.zscore = scores("zscore"),
  limma.camera = limma::camera(x, limma::ids2indices(sets, rownames(x)), design),
  limma.fry = limma::fry(x, limma::ids2indices(sets, rownames(x)), design),
  limma.indexed = limma::camera(x, index, design),
  mclust = apply(x, 1, mclust::Mclust, G = 2, modelNames = "V", verbose = FALSE)
)

as_call <- function(job) {
  if (job$name != "setsift") return(function() eval(peers[[job$name]], list(draws = job$draws)))
  command <- getExportedValue("setsift", paste0("sift_", job$command))
  if (job$command == "predict") inputs$model <- suppressMessages(setsift::sift_train(x, sheet, sets))
  function() do.call(command, c(inputs[unlist(job$inputs)], job$options))
}

least_seconds <- function(call) {
  sink("/dev/null")
  times <- numeric()
  while (sum(times) < 0.5 && length(times) < 7) {
    times <- c(times, sum(system.time(suppressWarnings(suppressMessages(call())), gcFirst = FALSE)[1:2]))
  }
  min(times)
}

for (job in jsonlite::parse_json(words[2])) {
  package <- sub("[.].*", "", job$name)
  if (!suppressMessages(suppressWarnings(require(package, character.only = TRUE, quietly = TRUE)))) next
  child <- parallel::mcparallel(least_seconds(as_call(job)))
  seconds <- parallel::mccollect(child, wait = FALSE, timeout = job$limit)[[1]]
  stopped <- is.null(seconds)
  if (stopped) {
    seconds <- sum(as.numeric(scan(sprintf("/proc/%d/stat", child$pid), "", quiet = TRUE)[14:15])) / 100
    tools::pskill(child$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(child))
  }
  if (!is.numeric(seconds)) message(job$name, ": ", seconds)
  if (is.numeric(seconds)) cat(job$label, package, format(packageVersion(package)), seconds, +stopped, "\n", sep = "\t")
}
