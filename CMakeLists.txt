cmake_minimum_required(VERSION 3.22)
project(tiltsat VERSION 0.1.0 LANGUAGES CXX)

option(TILTSAT_TESTS "Build the tests" OFF)
option(TILTSAT_BENCHMARKS "Build the micro-benchmarks" OFF)
set(TILTSAT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined; keeps assertions")

if(NOT CMAKE_BUILD_TYPE AND NOT TILTSAT_SANITIZE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds round differently, and a seed must give the same sample on every CPU.
add_compile_options(-Wall -Wextra -Wno-psabi -ffp-contract=off)
if(TILTSAT_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${TILTSAT_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TILTSAT_SANITIZE})
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Clp REQUIRED clp)
set(shared_dependencies ${LibArchive_LIBRARIES} ${Clp_LINK_LIBRARIES})

# As shared libraries these load libxml2, ICU and LAPACK, which takes longer than solving most small
# inputs.
foreach(name libarchive.a libClp.a libCoinUtils.a liblapack.a libblas.a libgfortran.a libquadmath.a
    libbz2.a liblzma.a libz.a libzstd.a)
  find_library(path_of_${name} ${name} HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  list(APPEND static_dependencies ${path_of_${name}})
endforeach()
if(static_dependencies MATCHES NOTFOUND)
  set(static_dependencies ${shared_dependencies})
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
  api/*.cpp cost/*.cpp formats/*.cpp heuristics/*.cpp inference/*.cpp
  problem/*.cpp sampling/*.cpp solver/*.cpp)
add_library(tiltsat_core STATIC ${library_sources})
target_include_directories(tiltsat_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(tiltsat_core SYSTEM PRIVATE ${Clp_INCLUDE_DIRS} ${LibArchive_INCLUDE_DIRS})
target_link_libraries(tiltsat_core
  PUBLIC fmt::fmt-header-only Threads::Threads
  PRIVATE ${static_dependencies} nlohmann_json::nlohmann_json)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tiltsat ${cli_sources})
target_link_libraries(tiltsat PRIVATE tiltsat_core CLI11::CLI11)
target_compile_definitions(tiltsat PRIVATE TILTSAT_VERSION="${PROJECT_VERSION}")
if(NOT TILTSAT_SANITIZE)
  target_link_options(tiltsat PRIVATE -static-libstdc++ -static-libgcc)
endif()
install(TARGETS tiltsat)

if(TILTSAT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TILTSAT_BENCHMARKS)
  add_subdirectory(bench)
endif()
