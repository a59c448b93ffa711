find_package(GTest REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(tiltsat_tests ${test_sources})
target_link_libraries(tiltsat_tests PRIVATE tiltsat_core GTest::gtest_main GTest::gmock)

set_target_properties(tiltsat_tests PROPERTIES UNITY_BUILD ON)
include(GoogleTest)
gtest_discover_tests(tiltsat_tests DISCOVERY_MODE PRE_TEST)

add_executable(check_proof tools/check_proof.cpp)

set(environment TILTSAT=$<TARGET_FILE:tiltsat> CHECK_PROOF=$<TARGET_FILE:check_proof>
  OMP_NUM_THREADS=1)
file(GLOB python_tests CONFIGURE_DEPENDS cli/test_*.py)
if(TILTSAT_CLINGO)
  list(APPEND environment TILTSAT_CLINGO=$<TARGET_FILE:tiltsat-clingo>)
endif()
if(TILTSAT_PYTHON)
  file(GLOB package_tests CONFIGURE_DEPENDS python/test_*.py)
  list(APPEND python_tests ${package_tests})
  list(APPEND environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
foreach(path ${python_tests})
  cmake_path(GET path STEM name)
  cmake_path(GET path PARENT_PATH folder)
  add_test(NAME ${name} COMMAND Python::Interpreter -B -m unittest ${name}
    WORKING_DIRECTORY ${folder})
  # These are the longest, and a cost starts them first.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" COST 1)
endforeach()
