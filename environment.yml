# Everything for `make example` and `make test-core`, without root:
#   micromamba create -f environment.yml && micromamba activate setsift
name: setsift
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - ninja
  - cli11
  - fmt
  - gmock
  - gtest
  - libboost-headers
  - libhwy
  - libiconv
  - libsvm
  - libzip
  - nlohmann_json
  - pugixml
  - tbb-devel
  - xxhash
  - zlib
  - python
  - pip
