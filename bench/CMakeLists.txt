find_package(benchmark REQUIRED)
add_executable(tiltsat_micro micro.cpp)
target_link_libraries(tiltsat_micro PRIVATE tiltsat_core benchmark::benchmark_main)

# compare.py builds its own copy; this one gives the linter a compile command.
add_library(cmsgen_loop OBJECT EXCLUDE_FROM_ALL cmsgen_loop.cpp)
