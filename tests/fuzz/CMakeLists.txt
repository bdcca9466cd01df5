target_compile_options(setsift PRIVATE -fsanitize=fuzzer-no-link)
add_executable(setsift_fuzz parsers.cpp)
target_link_libraries(setsift_fuzz PRIVATE setsift setsift_internal)
target_link_options(setsift_fuzz PRIVATE -fsanitize=fuzzer)
