cmake_minimum_required(VERSION 4.4)
file(STRINGS pyproject.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tiltsat VERSION ${version} LANGUAGES CXX
  DESCRIPTION "Sampling and probabilistic inference for SAT formulas and answer set programs")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "tiltsat needs GCC 16 or later, not ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(TILTSAT_TESTS "Build the tests" OFF)
option(TILTSAT_BENCHMARKS "Build the micro-benchmarks" OFF)
option(TILTSAT_CLINGO "Build tiltsat-clingo, the propagator method, against libclingo" OFF)
option(TILTSAT_PYTHON "Build the Python package" OFF)
set(TILTSAT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined; keeps assertions")

if(NOT CMAKE_BUILD_TYPE AND NOT TILTSAT_SANITIZE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds round differently, and a seed must give the same sample on every CPU.
add_compile_options(-Wall -Wextra -Wno-psabi -ffp-contract=off -fno-semantic-interposition)
if(TILTSAT_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${TILTSAT_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TILTSAT_SANITIZE})
endif()

include(cmake/Dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS api/*.cpp cost/*.cpp formats/*.cpp
  heuristics/*.cpp inference/*.cpp problem/*.cpp relaxations/*.cpp sampling/*.cpp solver/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/api/clingo/[^/]*$")
add_library(tiltsat_objects OBJECT ${library_sources})
target_include_directories(tiltsat_objects PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(tiltsat_objects SYSTEM PRIVATE
  ${Clp_INCLUDE_DIRS} ${LibArchive_INCLUDE_DIRS})
target_link_libraries(tiltsat_objects
  PUBLIC fmt::fmt-header-only Threads::Threads PRIVATE nlohmann_json::nlohmann_json)
# Most of the compiler's time goes into headers, so each folder is one translation unit.
set_target_properties(tiltsat_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${library_sources})
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
  cmake_path(GET relative PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
# A neural layer may round differently from CPU to CPU, for twice the speed.
set_source_files_properties(relaxations/satnet/mixing.cpp PROPERTIES
  COMPILE_OPTIONS "-ffp-contract=fast;-fno-math-errno")

# For programs. Shared libraries take the objects and the shared dependencies.
add_library(tiltsat_core STATIC)
target_link_libraries(tiltsat_core PUBLIC tiltsat_objects PRIVATE ${static_dependencies})

add_library(tiltsat_cli STATIC cli/arguments.cpp cli/commands.cpp cli/report.cpp cli/signals.cpp)
target_link_libraries(tiltsat_cli PUBLIC tiltsat_core PRIVATE CLI11::CLI11)
target_compile_definitions(tiltsat_cli PRIVATE TILTSAT_VERSION="${PROJECT_VERSION}")
add_executable(tiltsat cli/main.cpp)
target_link_libraries(tiltsat PRIVATE tiltsat_cli)
if(NOT TILTSAT_SANITIZE)
  target_link_options(tiltsat PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

if(TILTSAT_CLINGO)
  find_package(Clingo REQUIRED)
  add_executable(tiltsat-clingo cli/clingo_main.cpp api/clingo/sample.cpp api/clingo/steering.cpp)
  target_link_libraries(tiltsat-clingo PRIVATE tiltsat_cli libclingo)
  # conda-forge builds libclingo against its own, newer C++ library, which is found at run time.
  target_link_options(tiltsat-clingo PRIVATE LINKER:--allow-shlib-undefined)
endif()
if(TILTSAT_PYTHON OR SKBUILD)
  add_subdirectory(python)
endif()
if(NOT SKBUILD AND NOT TILTSAT_SANITIZE)
  include(cmake/Install.cmake)
endif()
if(TILTSAT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TILTSAT_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_readers tests/fuzz/readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE tiltsat_core -fsanitize=fuzzer)
endif()
if(TILTSAT_BENCHMARKS)
  add_subdirectory(bench)
endif()
