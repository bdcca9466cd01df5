cmake_minimum_required(VERSION 3.24)
project(setsift VERSION 0.1.0 DESCRIPTION "Gene set analysis" LANGUAGES C CXX)

option(SETSIFT_CLI "Build the setsift command" ON)
option(SETSIFT_PYTHON "Build the Python module" OFF)
option(SETSIFT_FUZZ "Build the fuzzers, with Clang" OFF)
option(SETSIFT_TESTS "Build the tests" OFF)
option(SETSIFT_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(cmake/dependencies.cmake)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_path(BOOST_MATH_INCLUDE_DIR boost/math/distributions.hpp REQUIRED)

# Without -ffp-contract=off, compilers fuse a multiply and an add on some instruction sets only, and results differ.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${SETSIFT_WERROR}>:-Werror>)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)  # GCC 12 misreports std::string (bug 105329).

file(GLOB resources CONFIGURE_DEPENDS resources/*.gz resources/report.*)
list(JOIN resources "," resource_list)
add_custom_command(
  OUTPUT resources.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=resources.cpp -DINPUTS=${resource_list} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${resources} cmake/embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(setsift STATIC ${sources} resources.cpp)
add_library(setsift::setsift ALIAS setsift)
target_compile_features(setsift PUBLIC cxx_std_20)
target_include_directories(setsift PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_source_files_properties(src/support/version.cpp PROPERTIES COMPILE_DEFINITIONS SETSIFT_VERSION="${PROJECT_VERSION}")

# What the core's own sources need, and with them its tests.
add_library(setsift_internal INTERFACE)
target_include_directories(setsift_internal INTERFACE src)
target_include_directories(setsift_internal SYSTEM INTERFACE ${BOOST_MATH_INCLUDE_DIR})
target_link_libraries(setsift_internal INTERFACE fmt::fmt nlohmann_json::nlohmann_json)
set(linked fmt::fmt hwy::hwy hwy::hwy_contrib TBB::tbb ZLIB::ZLIB pugixml::pugixml setsift_dependency::svm setsift_dependency::zip
           setsift_dependency::xxhash)
target_link_libraries(setsift PRIVATE $<BUILD_INTERFACE:setsift_internal> ${linked} Iconv::Iconv)

# For the R package, which links the core without CMake.
list(TRANSFORM linked REPLACE "pugixml::pugixml" "$<IF:$<TARGET_EXISTS:pugixml::shared>,pugixml::shared,pugixml::pugixml>")
list(TRANSFORM linked REPLACE ".+" "$<TARGET_LINKER_FILE:\\0>")
list(JOIN linked " " link_line)
file(GENERATE OUTPUT link_line.txt CONTENT "$<TARGET_FILE:setsift> ${link_line} ${Iconv_LIBRARY}")

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")  # oneTBB's inline code would give false reports.
  set_source_files_properties(src/support/runner.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-DSETSIFT_THREAD_SANITIZER")
endif()

file(GLOB kernels src/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-include;${PROJECT_SOURCE_DIR}/src/kernels/targets.hpp")

if(SETSIFT_CLI)
  find_package(CLI11 CONFIG REQUIRED)
  add_executable(setsift_cli cli/main.cpp cli/progress_bar.cpp)
  set_target_properties(setsift_cli PROPERTIES OUTPUT_NAME setsift)
  target_link_libraries(setsift_cli PRIVATE setsift CLI11::CLI11 fmt::fmt)
  install(TARGETS setsift_cli)
endif()

if(SETSIFT_PYTHON)
  add_subdirectory(python)
endif()

if(SETSIFT_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(SETSIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/setsift)
write_basic_package_version_file(setsiftConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS setsift EXPORT setsiftTargets)
install(EXPORT setsiftTargets NAMESPACE setsift:: DESTINATION ${package_dir})
install(FILES cmake/setsiftConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/setsiftConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY include/setsift TYPE INCLUDE)
install(DIRECTORY examples/bcr_abl DESTINATION ${CMAKE_INSTALL_DATADIR}/setsift/examples)
include(cmake/debian.cmake OPTIONAL)
