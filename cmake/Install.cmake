# The command, the shared library with its headers and CMake package, and the .deb.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(tiltsat_library SHARED $<TARGET_OBJECTS:tiltsat_objects>)
set_target_properties(tiltsat_library PROPERTIES
  OUTPUT_NAME tiltsat EXPORT_NAME tiltsat VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(tiltsat_library PUBLIC cxx_std_23)
target_link_libraries(tiltsat_library PUBLIC Threads::Threads PRIVATE ${shared_dependencies})

# Copies a header and all that it includes, with `tiltsat/` before each path. Names such as `api/`
# then stay off the top of a user's include path.
function(stage_header source destination)
  get_property(staged GLOBAL PROPERTY staged_headers)
  if(source IN_LIST staged)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY staged_headers ${source})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REPLACE "#include \"" "#include \"tiltsat/" staged_text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/include/tiltsat/${destination} "${staged_text}")
  string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
  list(TRANSFORM includes REPLACE "#include \"" "")
  foreach(header ${includes})
    stage_header(${header} ${header})
  endforeach()
endfunction()
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/include)
stage_header(api/tiltsat.hpp tiltsat.hpp)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tiltsat)
install(TARGETS tiltsat)
install(TARGETS tiltsat_library EXPORT tiltsat INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE)
install(EXPORT tiltsat NAMESPACE tiltsat:: FILE tiltsatTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(tiltsatConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/tiltsatConfig.cmake ${PROJECT_BINARY_DIR}/tiltsatConfigVersion.cmake
  DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tiltsat authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS gringo)
include(CPack)
