#!/usr/bin/env bash
# Builds one package in dist/: wheel, sdist, r or deb.
set -euo pipefail
root=$PWD
PATH=$root/.tools/venv/bin:$PATH
mkdir -p dist
case $1 in
  wheel)
    python -m build --wheel --outdir build-dist/wheel
    auditwheel repair --strip --wheel-dir dist build-dist/wheel/*.whl  # Copies the shared libraries in.
    ;;
  sdist) python -m build --sdist --outdir dist ;;
  r)
    make packages  # The vignette runs, so building the tarball installs the package: on the core that is already built.
    (cd dist && SETSIFT_BUILD=$root/build R CMD build "$root/build/r/setsift")
    ;;
  deb)
    make all
    cpack --config build/CPackConfig.cmake -B build-dist/deb
    cp build-dist/deb/*.deb dist
    ;;
  *) echo "usage: dist.sh wheel|sdist|r|deb" >&2 && exit 2 ;;
esac
