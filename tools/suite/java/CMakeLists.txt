file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)

# The runner is compiled against these, and runs on the user's own.
foreach(name apiguardian-api hamcrest junit4 junit-jupiter-api junit-jupiter-params junit-platform-commons
             junit-platform-engine junit-platform-launcher mockito-core opentest4j)
  find_file(PEEP_JAR_${name} ${name}.jar PATHS /usr/share/java REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  string(APPEND libraries :${PEEP_JAR_${name}})
endforeach()

# Inline concatenation saves linking invokedynamic in every test.
add_custom_command(
  OUTPUT ${PEEP_SUITE_JAR}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${PEEP_JAVAC} --release ${PEEP_JAVA_RELEASE} -XDstringConcat=inline -proc:none -cp ${PEEP_API_JAR}${libraries}
          -d classes ${sources}
  COMMAND ${PEEP_JAR} --create --no-compress --file ${PEEP_SUITE_JAR} -C classes . -C ${CMAKE_CURRENT_SOURCE_DIR} peep/suite/extensions.txt
  DEPENDS ${sources} peep/suite/extensions.txt peep_api ${PEEP_API_JAR}
  COMMENT "Building peep-suite.jar"
  VERBATIM)
add_custom_target(peep_suite_runner ALL DEPENDS ${PEEP_SUITE_JAR})
