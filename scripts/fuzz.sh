#!/usr/bin/env bash
# Fuzzes each parser for SECONDS, JOBS at a time. Findings are left in build-sanitize/fuzz.
set -euo pipefail
seconds=$1 jobs=$2
example=$PWD/examples/bcr_abl stored=$PWD/tests/fixtures/stored
mkdir -p build-sanitize/fuzz
cd build-sanitize/fuzz

seed() { mkdir -p "$1" && cat >"$1/$2"; }
printf 'gene\ta\tb\nG1\t1.5\tNA\n"G,2"\t3\t4e2\n' | seed table tsv
printf '"";"id";"a";"b"\r\n"1";"G1";1,5;1.200,5\r\n' | seed table csv
gzip <table/tsv | seed table gz
printf '#1.2\n2\t2\nName\tDescription\ta\tb\nG1\tna\t1\t2\nG2\tna\t3\t4\n' | seed gct 1.2
printf '#1.3\n1\t2\t1\t1\nid\tsymbol\ta\tb\nclass\tna\tx\ty\nG1\tA\t1\t2\n' | seed gct 1.3
printf 'Description\tAccession\ta\t\tb\n\tone\t\ttwo\n1\nd\tG1\t1\tP\t2\tA\n' | seed res res
printf '!Series_title\t"t"\n!Sample_characteristics_ch1\t"k: x"\t"k: y"\n!series_matrix_table_begin\n"ID_REF"\t"a"\t"b"\n"G1"\t1\t2\n!series_matrix_table_end\n' | seed geo geo
printf 'G1\t1.5\nG2\t-Inf\n' | seed ranks rnk
printf ',gene,logFC\n3,G1,1\n1,G2,2\n' | seed list csv
head -5 "$example/samples.tsv" | seed sheet tsv
printf '4 2 1\n# x y\n0 0 1 1\n' | seed cls classes
printf '#numeric\n#dose\n1 2 3\n' | seed cls numeric
printf 'A\tna\tG1\tG2\nB\tna\tG3\n' | seed sets gmt
printf 'A\tB\nna\tna\nG1\tG2\nG3\t\n' | seed sets gmx
printf 'Probe Set ID\tGene Symbol\tGene Title\n1_at\tA /// B\tt\n' | seed map chip
for learner in svm knn1 bayes tree; do seed model $learner <"$stored/model_format1_$learner.json"; done

printf '%s\n' */ | tr -d / | xargs -P "$jobs" -I{} sh -c \
  "SETSIFT_PARSER={} ../tests/fuzz/setsift_fuzz -max_total_time=$seconds -timeout=10 -artifact_prefix={}- {} 2>{}.log ||
   { tail -40 {}.log; exit 1; }; echo {}: \$(tail -1 {}.log)"
