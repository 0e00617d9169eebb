find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# Everything but the command-line parsing, so that tests can link it.
add_library(peep_tools STATIC
  bench/reference_jdk.cpp
  bench/results.cpp
  frame_formatter.cpp
  frame_reader.cpp
  java_command_line.cpp
  jdk.cpp
  listener.cpp
  locations.cpp
  process.cpp
  source_compiler.cpp)
target_link_libraries(peep_tools PUBLIC peep_stats fmt::fmt-header-only)
peep_compile_by_folder(peep_tools)
set_source_files_properties(jdk.cpp PROPERTIES COMPILE_DEFINITIONS PEEP_JDK_HOME="${PEEP_JDK_HOME}")

add_executable(peep main.cpp decode_command.cpp heap_command.cpp run_command.cpp)
if(PEEP_SANITIZE)
  target_compile_definitions(peep PRIVATE PEEP_PRELOAD="${PEEP_PRELOAD}")
else()
  # Loading the C++ library would be most of what `peep run` adds to a program's start.
  target_link_options(peep PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS PEEP_VERSION="${PROJECT_VERSION}")
add_executable(peep-bench bench/main.cpp)

foreach(program peep peep-bench)
  target_link_libraries(${program} PRIVATE peep_tools CLI11::CLI11)
  # Optimising CLI11 would take most of the build's time, and gain nothing.
  target_compile_options(${program} PRIVATE -O0 -g1)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PEEP_BIN_DIR})
  add_dependencies(${program} peep_api)
endforeach()
add_dependencies(peep-bench peep)
