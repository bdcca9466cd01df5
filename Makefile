EXAMPLE := examples/bcr_abl

.PHONY: all example test

all:
	@scripts/install_packages.sh build
	@test -f build/build.ninja || cmake --preset release
	cmake --build --preset release --target setsift_cli

example: all
	build/setsift rank --expression $(EXAMPLE)/expression.tsv.gz --pheno $(EXAMPLE)/samples.tsv \
	  --sets $(EXAMPLE)/hallmark.gmt --method all --out results/example

test: all
	cmake --build --preset release
	ctest --preset release --parallel 2
