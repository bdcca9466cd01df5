#!/usr/bin/env bash
# Installs the named packages of dist/ outside the checkout and runs the example from each: wheel, sdist, git, r, deb.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH R_LIBS

rank_example() { "$1" rank --expression "$2/expression.tsv.gz" --pheno "$2/samples.tsv" --sets hallmark --method all --out out; }

from_pip() {
  rm -rf venv
  /usr/bin/python3 -m venv venv
  venv/bin/pip install -q "$1"
  venv/bin/python -W ignore -c 'import setsift; assert len(setsift.rank(*setsift.example(), method="all").results) > 300'
  rank_example venv/bin/setsift venv/lib/python3*/site-packages/setsift/bcr_abl
}

for kind in "$@"; do
  case $kind in
    wheel)
      from_pip "$root"/dist/*.whl
      if ldd venv/lib/python3*/site-packages/setsift/_core*.so | grep -E 'lib(hwy|tbb|fmt|svm|zip|pugixml|xxhash)' | grep -v "$scratch"; then
        echo "the wheel needs the libraries above" >&2 && exit 1
      fi
      ;;
    sdist) from_pip "$root"/dist/setsift-*.tar.gz ;;
    git) from_pip "git+file://$root" ;;
    r)
      _R_CHECK_CRAN_INCOMING_=false R CMD check --no-manual "$root"/dist/setsift_*.tar.gz
      if grep -E 'WARNING|ERROR' setsift.Rcheck/00check.log; then exit 1; fi
      R_LIBS=setsift.Rcheck Rscript -e 'library(setsift); do.call(sift_rank, c(sift_example(), method = "all"))'
      ;;
    deb)
      dpkg-deb --extract "$root"/dist/*.deb deb
      example=deb/usr/share/setsift/examples/bcr_abl
      rank_example deb/usr/bin/setsift $example
      cmake -S "$root/examples/cpp" -B cpp -DCMAKE_PREFIX_PATH="$scratch/deb/usr"
      cmake --build cpp
      cpp/top_sets $example/expression.tsv.gz $example/samples.tsv
      ;;
  esac
  echo "$kind: works"
done
