find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(tiltsat_tests ${test_sources})
target_link_libraries(tiltsat_tests PRIVATE tiltsat_core GTest::gtest_main GTest::gmock)
include(GoogleTest)
gtest_discover_tests(tiltsat_tests DISCOVERY_MODE PRE_TEST)

add_executable(check_proof tools/check_proof.cpp)

add_test(NAME command_line
  COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/cli)
set_tests_properties(command_line PROPERTIES
  ENVIRONMENT "TILTSAT=$<TARGET_FILE:tiltsat>;CHECK_PROOF=$<TARGET_FILE:check_proof>")
