cmake_minimum_required(VERSION 3.25)

find_program(PEEP_CCACHE ccache)
if(PEEP_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${PEEP_CCACHE})
endif()

project(Peep VERSION 0.1.0 DESCRIPTION "A miniature JVM that counts everything" LANGUAGES CXX)

option(PEEP_CHECKED "Build with the assertions on, Peep's and the C++ library's" OFF)
option(PEEP_SANITIZE "The same, with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PEEP_UNITY "Compile each folder as one unit" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
if(PEEP_CHECKED OR PEEP_SANITIZE)
  set(PEEP_HAS_ASSERTIONS ON)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Werror)
include(cmake/Processor.cmake)
if(PEEP_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # The launcher is not built with the sanitizer, whose runtime must be the first library in the process.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(PEEP_PRELOAD ${asan}:libstdc++.so.6)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# The build folder is laid out like an installation: `peep` finds the library at ../lib/peep.
set(PEEP_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(PEEP_LIB_DIR ${PROJECT_BINARY_DIR}/lib/peep)
set(PEEP_API_JAR ${PEEP_LIB_DIR}/peep-api.jar)
set(PEEP_SOURCE_JAR ${PEEP_LIB_DIR}/peep-source.jar)
set(PEEP_SUITE_JAR ${PEEP_LIB_DIR}/peep-suite.jar)

include(cmake/CompileByFolder.cmake)
include(cmake/Jdks.cmake)
find_package(Threads REQUIRED)
enable_testing()

add_subdirectory(stats)
add_subdirectory(gc)
add_subdirectory(vm)
add_subdirectory(tools)
add_subdirectory(tests)
add_subdirectory(packaging)
