peep_unit_test(tools_test
  SOURCES bench_test.cpp command_test.cpp decode_test.cpp java_command_line_test.cpp source_compiler_test.cpp
  LIBRARIES peep_tools)
target_compile_options(tools_test PRIVATE -O0 -g1)
target_compile_definitions(tools_test PRIVATE PEEP_BIN_DIR="${PEEP_BIN_DIR}" PEEP_API_JAR="${PEEP_API_JAR}")
add_dependencies(tools_test peep peep-bench)
