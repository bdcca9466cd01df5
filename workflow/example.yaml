setsift: build/setsift
command: simulate
shards: 4
threads: 1 # For each shard.
out: results/study
options: # As on the command line, without the dashes.
  expression: examples/bcr_abl/expression.tsv.gz
  sets: hallmark
  per-bin: 1
  sample-sizes: [20, 30]
  repeats: 2
