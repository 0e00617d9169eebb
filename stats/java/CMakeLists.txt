file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)

# Inline concatenation keeps invokedynamic, whose linking would move every counter, out of the API's error paths.
add_custom_command(
  OUTPUT ${PEEP_API_JAR}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PEEP_LIB_DIR}
  COMMAND ${PEEP_JAVAC} -g -XDstringConcat=inline -d ${classes} ${sources}
  COMMAND ${PEEP_JAR} --create --no-compress --file ${PEEP_API_JAR} -C ${classes} .
  DEPENDS ${sources}
  COMMENT "Building peep-api.jar"
  VERBATIM)
add_custom_target(peep_api ALL DEPENDS ${PEEP_API_JAR})
