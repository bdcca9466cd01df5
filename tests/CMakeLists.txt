find_package(GTest CONFIG REQUIRED)
file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(setsift_tests ${test_sources} ../examples/method/mean_square.cpp)
target_link_libraries(setsift_tests PRIVATE setsift setsift_internal GTest::gtest_main GTest::gmock ZLIB::ZLIB)
target_compile_definitions(setsift_tests PRIVATE SETSIFT_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(setsift_tests PRIVATE -O1)  # The library does the work; this halves the time to compile.
include(GoogleTest)
gtest_discover_tests(setsift_tests DISCOVERY_MODE PRE_TEST)
