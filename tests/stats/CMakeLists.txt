find_package(nlohmann_json REQUIRED)

peep_unit_test(stats_test
  SOURCES control_socket_test.cpp formats_test.cpp java_api_test.cpp publisher_test.cpp
  LIBRARIES peep_stats peep_tools nlohmann_json::nlohmann_json)
target_compile_options(stats_test PRIVATE -O0 -g1)
set_source_files_properties(java_api_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "PEEP_JAVAP=\"${PEEP_JDK_HOME}/bin/javap\";PEEP_API_JAR=\"${PEEP_API_JAR}\"")
add_dependencies(stats_test peep_api)
