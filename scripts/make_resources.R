#!/usr/bin/env Rscript
# Writes the built-in gene sets and identifier table. resources/README.md says how to install their sources.
#
#   Rscript scripts/make_resources.R MSIGDBR_PACKAGE_FOLDER resources

arguments <- commandArgs(trailingOnly = TRUE)
stopifnot(length(arguments) == 2)
package <- arguments[[1]]
folder <- arguments[[2]]
stopifnot(read.dcf(file.path(package, "DESCRIPTION"), "Version") == "7.5.1")
stopifnot(packageVersion("org.Hs.eg.db") == "3.16.0")

write_lists <- function(lists, name, between = character()) {
  lines <- vapply(sort(names(lists), method = "radix"), function(key) {
    paste(c(key, between, sort(unique(lists[[key]]), method = "radix")), collapse = "\t")
  }, "")
  connection <- gzfile(file.path(folder, name), "w", compression = 9)
  on.exit(close(connection))
  writeLines(lines, connection)
}

symbols <- unlist(AnnotationDbi::as.list(org.Hs.eg.db::org.Hs.egSYMBOL))
ensembl <- AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egENSEMBL)
# An Ensembl id that NCBI links to several genes goes to the oldest record, which is the gene and not a read-through.
ensembl <- ensembl[order(as.numeric(ensembl$gene_id)), ]
ensembl <- ensembl[!duplicated(ensembl$ensembl_id), ]
write_lists(
  split(c(names(symbols), ensembl$ensembl_id), c(symbols, symbols[ensembl$gene_id])),
  "human_genes.tsv.gz"
)

tables <- new.env()
invisible(lazyLoad(file.path(package, "R", "sysdata"), tables))
members <- merge(tables$msigdbr_geneset_genes, tables$msigdbr_genes, by = "gene_id")
members <- merge(members, tables$msigdbr_genesets, by = "gs_id")
# Members are named as the identifier table names them, so that mapped ids always match.
current <- symbols[as.character(members$human_entrez_gene)]
members$symbol <- ifelse(is.na(current), members$human_gene_symbol, current)
write_collection <- function(chosen, name) {
  write_lists(split(members$symbol[chosen], members$gs_name[chosen]), name, "na")
}
write_collection(members$gs_cat == "H", "hallmark.gmt.gz")
write_collection(members$gs_subcat == "CP:REACTOME", "reactome.gmt.gz")
