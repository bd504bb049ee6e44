cmake_minimum_required(VERSION 3.25)

file(STRINGS solver/include/yeescope/version.h version_line REGEX "kVersion")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
# FindHDF5 needs C.
project(Yeescope VERSION ${version} LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(YEESCOPE_CUDA AUTO CACHE STRING "Build the CUDA backend: ON, OFF, or AUTO if nvcc is found")
set(YEESCOPE_MPI AUTO CACHE STRING "Build with MPI, which starts ranks: ON, OFF or AUTO")
set(YEESCOPE_PARAVIEW AUTO CACHE STRING "Build the Catalyst adaptor and the plugin: ON, OFF or AUTO")
set(YEESCOPE_GUI AUTO CACHE STRING "Build the desktop application: ON, OFF or AUTO")
option(YEESCOPE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(YEESCOPE_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(YEESCOPE_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Cuda.cmake)

add_subdirectory(solver)
include(cmake/Ranks.cmake)
# All but the tests.
add_custom_target(product DEPENDS yeescope_cli)
if(YEESCOPE_TESTS)
  enable_testing()
endif()
include(cmake/ParaView.cmake)
# pip builds the Python module. With the tests it is built too, so that it is linted.
if(SKBUILD OR YEESCOPE_TESTS)
  add_subdirectory(python)
endif()
if(YEESCOPE_TESTS)
  add_subdirectory(tests)
endif()
if(NOT SKBUILD)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()
