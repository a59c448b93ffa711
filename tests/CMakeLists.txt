find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(tiltsat_tests ${test_sources})
target_link_libraries(tiltsat_tests PRIVATE tiltsat_core GTest::gtest_main GTest::gmock)
include(GoogleTest)
gtest_discover_tests(tiltsat_tests DISCOVERY_MODE PRE_TEST)

add_executable(check_proof tools/check_proof.cpp)

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(path ${command_tests})
  get_filename_component(name ${path} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "TILTSAT=$<TARGET_FILE:tiltsat>;CHECK_PROOF=$<TARGET_FILE:check_proof>;OMP_NUM_THREADS=1")
endforeach()
