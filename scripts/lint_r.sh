#!/usr/bin/env bash
set -euo pipefail
git ls-files '*.R' '*.Rmd' | R_LIBS=build/r/library xargs Rscript -e '
  found <- Filter(length, lapply(commandArgs(TRUE), lintr::lint))
  for (lints in found) print(lints)
  quit(status = length(found) > 0)'
