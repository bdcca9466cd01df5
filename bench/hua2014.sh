#!/usr/bin/env bash
# Repeats Hua et al. 2014 (docs/hua2014.md): hua2014.sh DATA OUT
set -euo pipefail
for cohort in breast_scanb lung_tcga_lusc; do
  for sets in c2.v3.0 c4.v7.5.1; do
    "$(dirname "$0")/../build/setsift" simulate --expression "$1/expression/$cohort.tsv.gz" --sets "$1/sets/$sets.gmt.gz" \
      --repeats 10 --method all,gage:gage-direction=up,ancova:ancova-null=approximate --ties evidence,file-order \
      --out "$2/$cohort-$sets"
  done
done
