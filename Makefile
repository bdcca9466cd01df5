EXAMPLE := examples/bcr_abl
VENV := $(CURDIR)/.tools/venv
# Debian's Python, whose headers the package list installs; in a conda environment, its own.
PYTHON ?= $(if $(CONDA_PREFIX),python3,/usr/bin/python3)
JOBS ?= $(shell nproc)
SOURCES = $(shell git ls-files '*.cpp' '*.hpp')

.PHONY: all example test test-core lint format generate check fuzz threads dist bench tools packages clean

all:
	@scripts/install_packages.sh build
	@test -f build/build.ninja || cmake --preset release
	cmake --build --preset release --parallel $(JOBS) --target setsift_cli

example: all
	build/setsift rank --expression $(EXAMPLE)/expression.tsv.gz --pheno $(EXAMPLE)/samples.tsv \
	  --sets $(EXAMPLE)/hallmark.gmt --method all --out results/example

# The C++ tests alone.
test-core: all
	cmake --build --preset release --parallel $(JOBS)
	ctest --preset release --parallel $(JOBS)

test: packages
	ctest --preset release --parallel $(JOBS)
	R_LIBS=$(CURDIR)/build/r/library Rscript -e 'testthat::test_dir("r/tests/testthat", package = "setsift", load_package = "installed")'
	$(VENV)/bin/pytest -q

# The Python and R packages, on the core of build/.
packages: tools
	cmake --preset release -DSETSIFT_PYTHON=ON -DPython_EXECUTABLE=$(VENV)/bin/python
	cmake --build --preset release --parallel $(JOBS)
	scripts/stage_r_package.sh build/r/setsift
	mkdir -p build/r/library
	SETSIFT_BUILD=$(CURDIR)/build R CMD INSTALL --library=build/r/library build/r/setsift

tools:
	@scripts/install_packages.sh build test
	@cmp -s scripts/requirements.txt $(VENV)/requirements.txt || { $(PYTHON) -m venv $(VENV) && \
	  $(VENV)/bin/pip install -q -r scripts/requirements.txt && cp scripts/requirements.txt $(VENV); }

lint: packages
	@scripts/install_packages.sh lint
	clang-format --dry-run --Werror $(SOURCES)
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	scripts/lint_r.sh
	scripts/tidy.sh $(JOBS)

format: tools
	clang-format -i $(SOURCES)
	$(VENV)/bin/ruff format

generate: all
	$(PYTHON) scripts/generate_interfaces.py build/setsift

# The slow checks: sanitizers, fuzzers, and installs into clean environments.
check: fuzz threads dist
	ctest --preset sanitize --parallel $(JOBS)
	scripts/check_installs.sh wheel sdist git r deb

FUZZ_SECONDS ?= 60
fuzz:
	@scripts/install_packages.sh build check
	cmake --preset sanitize
	cmake --build --preset sanitize --parallel $(JOBS)
	scripts/fuzz.sh $(FUZZ_SECONDS) $(JOBS)

threads:
	cmake --preset threads
	cmake --build --preset threads --parallel $(JOBS)
	scripts/check_threads.sh

dist: dist-wheel dist-sdist dist-r dist-deb

dist-%: tools
	@scripts/install_packages.sh check
	scripts/dist.sh $*

bench: packages
	@test -n "$(DATA)" || { echo "usage: make bench DATA=folder (see docs/speed.md)"; exit 2; }
	@scripts/install_packages.sh bench
	$(VENV)/bin/python bench/speed.py $(DATA) $(PEERS)

clean:
	rm -rf build build-* dist results
