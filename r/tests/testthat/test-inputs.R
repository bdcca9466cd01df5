files <- sift_example()
values <- as.matrix(read.delim(files$expression, row.names = 1, check.names = FALSE))
sheet <- read.delim(files$pheno, row.names = 1)[colnames(values), ]
lines <- strsplit(readLines(files$sets), "\t")
sets <- stats::setNames(lapply(lines, `[`, -(1:2)), vapply(lines, `[`, "", 1))
results_of <- function(...) suppressMessages(sift_rank(...))$results
expected <- results_of(files$expression, files$pheno, files$sets)

test_that("matrices, data frames and vectors give what the files give", {
  expect_equal(results_of(values, sheet, sets), expected)
  frame <- data.frame(gene = rownames(values), values, row.names = NULL, check.names = FALSE)
  expect_equal(results_of(frame, sheet[79:1, ], sets), expected)
  expect_equal(results_of(values, factor(sheet$class), sets), expected)
  expect_equal(results_of(values, rev(stats::setNames(sheet$class, rownames(sheet))), sets), expected)
})

test_that("Bioconductor's containers bring their own phenotype", {
  skip_if_not_installed("SummarizedExperiment")
  expect_equal(results_of(Biobase::ExpressionSet(values, Biobase::AnnotatedDataFrame(sheet)), sets = sets), expected)
  experiment <- SummarizedExperiment::SummarizedExperiment(list(other = -values, logged = values), colData = sheet)
  expect_equal(results_of(experiment, "class", sets, assay = "logged"), expected)
  scored <- suppressMessages(sift_score(experiment, sets = sets, pheno = "class", assay = "logged"))
  expect_equal(names(scored$samples), c("sample", "class"))
})

test_that("integers keep their missing values, and numeric ids their digits", {
  counts <- rbind("100000" = c(1L, NA, 3L, 5L, 7L, 9L, 2L, 4L, 6L, 8L), b = 1:10, c = 10:1)
  scores <- suppressMessages(sift_score(counts, list(S = 1e5), scale = "as-is", min_size = 1))$scores
  expect_equal(unname(unlist(scores[2:3])), c(1, 5))
})

test_that("notes are messages, and bad input is an error of its own class", {
  expect_match(capture_messages(sift_rank(values, sheet, sets)), "the reference is \"NEG\"", all = FALSE)
  expect_warning(results_of(values, sheet, sets, covariate = "age"), "no value")
  expect_error(sift_rank(values, sheet, sets, method = "none"), "--method", class = "sift_input_error")
})

test_that("a model predicts, prints and survives saving", {
  model <- unserialize(serialize(suppressMessages(sift_train(values, sheet, sets)), NULL))
  expect_gt(mean(predict(model, values)$predicted == sheet[sort(rownames(sheet), method = "radix"), "class"]), 0.7)
  expect_output(print(model), "A linear SVM")
  expect_output(print(summary(model)), "features")
})

test_that("forked workers run after threads were used", {
  skip_on_os("windows")
  run <- function(seed) results_of(values, sheet, sets, method = "samgs", permutations = 500, seed = seed)
  here <- suppressWarnings(lapply(1:2, run))
  expect_equal(parallel::mclapply(1:2, run, mc.cores = 2), here)
})

test_that("a long run can be interrupted", {
  skip_on_os("windows")
  long_run <- function() {
    system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
    results_of(values, sheet, sets, method = "gsea", permutations = 1e7)
  }
  start <- proc.time()
  expect_equal(tryCatch(long_run(), interrupt = function(...) "stopped"), "stopped")
  expect_lt((proc.time() - start)[["elapsed"]], 20)
})
