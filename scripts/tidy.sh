#!/usr/bin/env bash
# clang-tidy on all C++, JOBS files at a time. The flags are given here because no one build knows every file.
set -euo pipefail
python=.tools/venv/bin/python
flags=(-std=c++20 -Iinclude -Isrc -DHWY_COMPILE_ONLY_STATIC '-DSETSIFT_VERSION=""' '-DSETSIFT_ROOT=""'
  -isystem /usr/include/libsvm -isystem "$($python -m nanobind --include_dir)"
  -isystem "$($python -c 'import sysconfig; print(sysconfig.get_path("include"))')"
  -isystem "$(Rscript -e 'cat(R.home("include"))')"
  -idirafter "$(Rscript -e 'cat(system.file("include", package = "cpp11"))')")  # It bundles another fmt.
git ls-files '*.cpp' | xargs -P "$1" -I{} clang-tidy --quiet {} -- "${flags[@]}" 2> >(grep -v 'warnings\? generated' >&2)
