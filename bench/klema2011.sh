#!/usr/bin/env bash
# Repeats Klema et al. 2011 (docs/klema2011.md): klema2011.sh DATA OUT
set -euo pipefail
data=$(realpath "$1")
mkdir -p "$2"
{
  printf 'name\texpression\tpheno\n'
  for name in all_bcrabl alzheimer bladder_batch breast_vantveer cardiomyopathy colorectal diabetes_muscle gender_lcl \
    head_neck huntington leukemia liver lung_boston lung_michigan lymphoma melanoma_lymphocytes p53 parkinson_nigra \
    prostate sarcoma; do
    printf '%s\t%s\t%s\n' "$name" "$data/expression/$name.tsv.gz" "$data/expression/$name.pheno.tsv"
  done
} >"$2/datasets.tsv"
"$(dirname "$0")/../build/setsift" compare --datasets "$2/datasets.tsv" --sets "$data/sets/c2.v2.5.gmt.gz" --out "$2"
