#!/usr/bin/env bash
# Copies the R package to the given folder, with the C++ core and the example inside it: a tarball cannot reach "..".
set -euo pipefail
target=$1
rm -rf "$target"
mkdir -p "$target/src/core" "$target/inst"
cp -R r/{DESCRIPTION,NAMESPACE,LICENSE,configure,cleanup,R,man,tests,vignettes} "$target"
cp r/src/glue.cpp "$target/src"
cp -R CMakeLists.txt LICENSE cmake include src resources "$target/src/core"
cp -R examples/bcr_abl "$target/inst/extdata"
cp resources/README.md "$target/inst/COPYRIGHTS"
