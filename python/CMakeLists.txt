find_package(Python 3.15 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${binding_sources})
target_link_libraries(_core PRIVATE tiltsat_objects ${shared_dependencies})
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
target_compile_definitions(_core PRIVATE TILTSAT_VERSION="${PROJECT_VERSION}")

# With this folder of the build tree on its path, Python finds the whole package.
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY tiltsat)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tiltsat/*.py)
foreach(module ${modules})
  configure_file(${module} ${module} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION tiltsat)
  install(TARGETS tiltsat RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
