file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
peep_unit_test(tools_test SOURCES ${sources} LIBRARIES peep_tools)
target_compile_options(tools_test PRIVATE -O0 -g1)
target_compile_definitions(tools_test PRIVATE PEEP_BIN_DIR="${PEEP_BIN_DIR}" PEEP_API_JAR="${PEEP_API_JAR}"
                           PEEP_SOURCE_JAR="${PEEP_SOURCE_JAR}")
add_dependencies(tools_test peep peep-bench)
