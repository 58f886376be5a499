cmake_minimum_required(VERSION 3.25)
project(fairdeal VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A poker server whose every deal can be checked")

option(FAIRDEAL_WERROR "Treat warnings as errors" OFF)
option(FAIRDEAL_TESTS "Build the tests and benchmarks" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

foreach(folder IN ITEMS engine fairness proto storage web server cli deploy)
  add_subdirectory(${folder})
endforeach()

if(FAIRDEAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
