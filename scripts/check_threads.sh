#!/usr/bin/env bash
# Runs the threaded commands under ThreadSanitizer.
set -euo pipefail
example=examples/bcr_abl
cohort=(--expression "$example/expression.tsv.gz" --sets hallmark)
study=("${cohort[@]}" --pheno "$example/samples.tsv")
run() {
  echo "$1"
  rm -rf build-threads/out
  TSAN_OPTIONS="halt_on_error=1" setarch -R build-threads/setsift "$@" --threads 3 --out build-threads/out >/dev/null
}
run rank "${study[@]}" --method all,camera,fry,omnibus --permutations 300 --stability 2
cut -f1,2 build-threads/out/genes.tsv >build-threads/ranks.tsv
run prerank --ranks build-threads/ranks.tsv --sets hallmark
run score "${cohort[@]}" --method gsva
run simulate "${cohort[@]}" --per-bin 1 --sample-sizes 20 --repeats 1 --permutations 100
run classify "${study[@]}"
run train "${study[@]}" --top auto
run models "${cohort[@]}"
run normalize --expression "$example/expression.tsv.gz"
run rank "${study[@]}" --covariate age --method global,ancova --tail splitting
printf 'name\texpression\tpheno\nall\t../%s/expression.tsv.gz\t../%s/samples.tsv\n' "$example" "$example" >build-threads/datasets.tsv
run compare --datasets build-threads/datasets.tsv --sets hallmark --folds 2 --method global
