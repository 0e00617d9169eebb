find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
peep_unit_test(stats_test
  SOURCES ${sources}
  LIBRARIES peep_stats peep_tools nlohmann_json::nlohmann_json
  NOT_EMULATED own-stat "qemu makes up a process's own /proc/PID/stat")
target_compile_options(stats_test PRIVATE -O0 -g1)
set_source_files_properties(java_api_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "PEEP_JAVAP=\"${PEEP_JDK_HOME}/bin/javap\";PEEP_API_JAR=\"${PEEP_API_JAR}\"")
add_dependencies(stats_test peep_api)
