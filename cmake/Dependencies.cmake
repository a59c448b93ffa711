find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Clp REQUIRED clp)
set(shared_dependencies ${LibArchive_LIBRARIES} ${Clp_LINK_LIBRARIES})

# LAPACK's runtime comes with gfortran, which may be of another GCC release than the C++ compiler.
execute_process(COMMAND gfortran -print-file-name= OUTPUT_VARIABLE fortran_folder
  OUTPUT_STRIP_TRAILING_WHITESPACE)

# As shared libraries these load libxml2, ICU and LAPACK, which takes a command longer than solving
# most small inputs.
foreach(name libarchive.a libClp.a libCoinUtils.a liblapack.a libblas.a libgfortran.a
    libquadmath.a libbz2.a liblzma.a libz.a libzstd.a)
  find_library(path_of_${name} ${name} HINTS ${fortran_folder} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  list(APPEND static_dependencies ${path_of_${name}})
endforeach()
if(static_dependencies MATCHES NOTFOUND)
  set(static_dependencies ${shared_dependencies})
endif()
