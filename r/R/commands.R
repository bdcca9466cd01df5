# Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit.

sift_rank <- function(expression = NULL, pheno = NULL, sets = NULL, cls_order = NULL, gene_map = NULL,
                      preset = NULL, outcome = NULL, case = NULL, reference = NULL, outcome_type = NULL,
                      covariate = NULL, block = NULL, method = NULL, permutations = NULL, global_null = NULL,
                      ancova_null = NULL, samgs_s0 = NULL, gsea_metric = NULL, gsea_weight = NULL, gage_null = NULL,
                      gage_direction = NULL, camera_correlation = NULL, tail = NULL, stability = NULL, seed = NULL,
                      min_size = NULL, max_size = NULL, scale = NULL, collapse = NULL, max_missing = NULL,
                      multi_gene = NULL, ignore_case = NULL, encoding = NULL, decimal = NULL, out = NULL,
                      threads = NULL, no_report = NULL, assay = NULL) {
  run_command("rank", as.list(environment()))
}

sift_prerank <- function(ranks = NULL, sets = NULL, gene_map = NULL, rank_by = NULL, gsea_weight = NULL,
                         seed = NULL, min_size = NULL, max_size = NULL, multi_gene = NULL, ignore_case = NULL,
                         collapse = NULL, encoding = NULL, decimal = NULL, out = NULL, threads = NULL,
                         no_report = NULL) {
  run_command("prerank", as.list(environment()))
}

sift_ora <- function(genes = NULL, universe = NULL, sets = NULL, gene_map = NULL, min_size = NULL, max_size = NULL,
                     multi_gene = NULL, ignore_case = NULL, encoding = NULL, decimal = NULL, out = NULL,
                     threads = NULL, no_report = NULL) {
  run_command("ora", as.list(environment()))
}

sift_score <- function(expression = NULL, sets = NULL, pheno = NULL, cls_order = NULL, gene_map = NULL,
                       method = NULL, min_size = NULL, max_size = NULL, scale = NULL, collapse = NULL,
                       max_missing = NULL, multi_gene = NULL, ignore_case = NULL, encoding = NULL, decimal = NULL,
                       out = NULL, threads = NULL, no_report = NULL, assay = NULL) {
  run_command("score", as.list(environment()))
}

sift_normalize <- function(expression = NULL, pheno = NULL, cls_order = NULL, sets = NULL, gene_map = NULL,
                           outcome = NULL, case = NULL, reference = NULL, outcome_type = NULL, covariate = NULL,
                           block = NULL, scale = NULL, collapse = NULL, max_missing = NULL, multi_gene = NULL,
                           ignore_case = NULL, encoding = NULL, decimal = NULL, out = NULL, threads = NULL,
                           no_report = NULL, assay = NULL) {
  run_command("normalize", as.list(environment()))
}

sift_models <- function(expression = NULL, sets = NULL, gene_map = NULL, preset = NULL, min_prior = NULL,
                        bins = NULL, per_bin = NULL, min_size = NULL, max_size = NULL, exclude_sets = NULL,
                        scale = NULL, collapse = NULL, max_missing = NULL, multi_gene = NULL, ignore_case = NULL,
                        encoding = NULL, decimal = NULL, out = NULL, threads = NULL, no_report = NULL, assay = NULL) {
  run_command("models", as.list(environment()))
}

sift_simulate <- function(expression = NULL, sets = NULL, gene_map = NULL, models = NULL, quick = NULL,
                          preset = NULL, truth = NULL, sample_sizes = NULL, repeats = NULL, runs = NULL,
                          shift = NULL, shifted_share = NULL, ties = NULL, method = NULL, permutations = NULL,
                          global_null = NULL, ancova_null = NULL, samgs_s0 = NULL, gsea_metric = NULL,
                          gsea_weight = NULL, gage_null = NULL, gage_direction = NULL, camera_correlation = NULL,
                          seed = NULL, master = NULL, min_prior = NULL, bins = NULL, per_bin = NULL,
                          min_size = NULL, max_size = NULL, exclude_sets = NULL, scale = NULL, collapse = NULL,
                          max_missing = NULL, multi_gene = NULL, ignore_case = NULL, restart = NULL, shard = NULL,
                          encoding = NULL, decimal = NULL, out = NULL, threads = NULL, no_report = NULL,
                          assay = NULL) {
  run_command("simulate", as.list(environment()))
}

sift_classify <- function(expression = NULL, pheno = NULL, sets = NULL, cls_order = NULL, gene_map = NULL,
                          preset = NULL, outcome = NULL, case = NULL, reference = NULL, method = NULL, top = NULL,
                          set_ranks = NULL, aggregate = NULL, learner = NULL, group = NULL, permutations = NULL,
                          global_null = NULL, ancova_null = NULL, samgs_s0 = NULL, gsea_metric = NULL,
                          gsea_weight = NULL, gage_null = NULL, gage_direction = NULL, camera_correlation = NULL,
                          seed = NULL, min_size = NULL, max_size = NULL, scale = NULL, collapse = NULL,
                          max_missing = NULL, multi_gene = NULL, ignore_case = NULL, folds = NULL,
                          fold_column = NULL, repeats = NULL, encoding = NULL, decimal = NULL, out = NULL,
                          threads = NULL, no_report = NULL, assay = NULL) {
  run_command("classify", as.list(environment()))
}

sift_train <- function(expression = NULL, pheno = NULL, sets = NULL, cls_order = NULL, gene_map = NULL,
                       preset = NULL, outcome = NULL, case = NULL, reference = NULL, method = NULL, top = NULL,
                       set_ranks = NULL, aggregate = NULL, learner = NULL, group = NULL, permutations = NULL,
                       global_null = NULL, ancova_null = NULL, samgs_s0 = NULL, gsea_metric = NULL,
                       gsea_weight = NULL, gage_null = NULL, gage_direction = NULL, camera_correlation = NULL,
                       seed = NULL, min_size = NULL, max_size = NULL, scale = NULL, collapse = NULL,
                       max_missing = NULL, multi_gene = NULL, ignore_case = NULL, folds = NULL, fold_column = NULL,
                       repeats = NULL, encoding = NULL, decimal = NULL, out = NULL, threads = NULL,
                       no_report = NULL, assay = NULL) {
  run_command("train", as.list(environment()))
}

sift_predict <- function(model = NULL, expression = NULL, gene_map = NULL, max_missing = NULL, ignore_case = NULL,
                         encoding = NULL, decimal = NULL, out = NULL, threads = NULL, no_report = NULL,
                         assay = NULL) {
  run_command("predict", as.list(environment()))
}

sift_compare <- function(datasets = NULL, sets = NULL, gene_map = NULL, outcome = NULL, method = NULL,
                         permutations = NULL, global_null = NULL, ancova_null = NULL, samgs_s0 = NULL,
                         gsea_metric = NULL, gsea_weight = NULL, gage_null = NULL, gage_direction = NULL,
                         camera_correlation = NULL, folds = NULL, group = NULL, seed = NULL, min_size = NULL,
                         max_size = NULL, scale = NULL, collapse = NULL, max_missing = NULL, multi_gene = NULL,
                         ignore_case = NULL, restart = NULL, shard = NULL, encoding = NULL, decimal = NULL,
                         out = NULL, threads = NULL, no_report = NULL) {
  run_command("compare", as.list(environment()))
}

sift_merge <- function(shards = NULL, restart = NULL, encoding = NULL, decimal = NULL, out = NULL, threads = NULL,
                       no_report = NULL) {
  run_command("merge", as.list(environment()))
}

sift_report <- function(folder = NULL) {
  run_command("report", as.list(environment()))
}

sift_plot <- function(folder = NULL, set = NULL, method = NULL, encoding = NULL, decimal = NULL, out = NULL,
                      threads = NULL, no_report = NULL) {
  run_command("plot", as.list(environment()))
}
