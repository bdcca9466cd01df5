# Times one peer's call, without reading or loading, and prints its CPU seconds and version.
#
#   Rscript peers.R WORK EXPRESSION SHEET SETS MAX_SIZE RANKS
words <- commandArgs(TRUE)
x <- as.matrix(read.delim(words[2], row.names = 1, check.names = FALSE))
y <- as.integer(factor(read.delim(words[3], row.names = 1, check.names = FALSE)[colnames(x), "class"])) - 1
lines <- strsplit(readLines(words[4]), "\t")
sets <- setNames(lapply(lines, function(line) intersect(line[-(1:2)], rownames(x))), vapply(lines, `[`, "", 1))
sets <- sets[lengths(sets) >= 10 & lengths(sets) <= as.integer(words[5])]
index <- lapply(sets, match, rownames(x))
ranks <- with(read.delim(words[6], header = FALSE), setNames(V2, V1))
design <- cbind(1, y)
membership <- function() vapply(index, function(members) as.numeric(seq_len(nrow(x)) %in% members), numeric(nrow(x)))
serial <- function() BiocParallel::SerialParam()
scores <- function(method) GSVA::gsva(x, sets, method = method, verbose = FALSE)

calls <- alist(
  globaltest = globaltest::gt(y, t(x), subsets = sets),
  GlobalAncova = GlobalAncova::GlobalAncova(x, group = y, test.genes = sets, method = "permutation", perm = 10000),
  fgsea.label = fgsea::fgseaLabel(sets, x, y, nperm = 1000, BPPARAM = serial()),
  GSA = GSA::GSA(x, y + 1, sets, rownames(x), resp.type = "Two class unpaired", nperms = 200, minsize = 10),
  safe = safe::safe(x, y, membership(), Pi.mat = 1000, print.it = FALSE),
  gage = gage::gage(x, sets, ref = which(y == 0), samp = which(y == 1), compare = "unpaired", same.dir = FALSE),
  fgsea.prerank = fgsea::fgsea(sets, ranks, BPPARAM = serial()),
  GSVA.gsva = scores("gsva"),
  GSVA.ssgsea = scores("ssgsea"),
  GSVA.plage = scores("plage"),
  limma.camera = limma::camera(x, index, design),
  limma.fry = limma::fry(x, index, design),
  setsift.camera = setsift::sift_rank(x, y, sets, method = "camera", threads = 1),
  setsift.fry = setsift::sift_rank(x, y, sets, method = "fry", threads = 1),
  mclust = apply(x[1:500, ], 1, mclust::Mclust, G = 2, modelNames = "V", verbose = FALSE)
)
package <- sub("[.].*", "", words[1])
suppressMessages(library(package, character.only = TRUE))
took <- system.time(capture.output(invisible(eval(calls[[words[1]]]))))
cat(took[[1]] + took[[2]], format(packageVersion(package)), "\n")
