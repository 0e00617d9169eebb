file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)

# Inline concatenation saves linking invokedynamic in every compilation.
add_custom_command(
  OUTPUT ${PEEP_SOURCE_JAR}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PEEP_LIB_DIR}
  COMMAND ${PEEP_JAVAC} --release ${PEEP_JAVA_RELEASE} -XDstringConcat=inline -d classes ${sources}
  COMMAND ${PEEP_JAR} --create --file ${PEEP_SOURCE_JAR} -C classes .
  DEPENDS ${sources}
  COMMENT "Building peep-source.jar"
  VERBATIM)
add_custom_target(peep_source_compiler ALL DEPENDS ${PEEP_SOURCE_JAR})
