#!/usr/bin/env bash
# Installs the Debian packages of the named groups that are missing.
#
#   scripts/install_packages.sh build test lint check bench
set -euo pipefail

declare -A groups=(
  [build]="g++ make cmake ninja-build libhwy-dev libtbb-dev zlib1g-dev libsvm-dev libboost-math-dev
           libfmt-dev nlohmann-json3-dev libcli11-dev libzip-dev libpugixml-dev libxxhash-dev libgtest-dev libgmock-dev"
  [test]="git python3-dev python3-venv chromium chromium-driver fonts-dejavu-core snakemake r-base-core r-cran-cpp11
          r-cran-testthat r-cran-knitr r-cran-rmarkdown r-bioc-biobase r-bioc-summarizedexperiment"
  [lint]="git clang-format clang-tidy python3-venv r-base-core r-cran-lintr"
  [check]="clang libclang-rt-14-dev file dpkg-dev pandoc"
  [bench]="time python3-venv r-cran-jsonlite r-bioc-limma r-cran-statmod r-bioc-gsva r-cran-mclust weka"
)

if ! command -v dpkg-query >/dev/null || [ -n "${CONDA_PREFIX:-}" ]; then
  echo "Not using Debian's packages: docs/install.md lists what must be installed." >&2
  exit 0
fi

missing=()
for group in "$@"; do
  for package in ${groups[$group]}; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo)
echo "Installing missing Debian packages${as_root[*]:+ with sudo}: ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
