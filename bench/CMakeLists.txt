foreach(name calibration tail)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE setsift setsift_internal)
endforeach()
