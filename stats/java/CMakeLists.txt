# VM.Stats has a constant for each counter of the C++ list.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../counters/counters.h)
file(READ ../counters/counters.h header)
set(counter_pattern "X\\(([a-z_]+), [a-z]+, \"([^\"]+)\"\\)")
string(REGEX MATCHALL ${counter_pattern} counters "${header}")
set(STAT_COUNT 0)
foreach(counter IN LISTS counters)
  string(REGEX MATCH ${counter_pattern} counter ${counter})
  string(TOUPPER ${CMAKE_MATCH_1} name)
  string(APPEND STAT_CONSTANTS "        /** ${CMAKE_MATCH_2}. */\n"
                               "        public static final int STAT_${name} = ${STAT_COUNT};\n")
  math(EXPR STAT_COUNT "${STAT_COUNT} + 1")
endforeach()
configure_file(com/sun/squawk/VM.java.in VM.java @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/VM.java)

# @Explore is compiled against these, and runs on the user's own.
foreach(name apiguardian-api junit-jupiter-api junit-platform-commons opentest4j)
  find_file(PEEP_JAR_${name} ${name}.jar PATHS /usr/share/java REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  list(APPEND junit ${PEEP_JAR_${name}})
endforeach()
list(JOIN junit : junit)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)

# Inline concatenation keeps invokedynamic, whose linking would move every counter, out of the API's error paths.
add_custom_command(
  OUTPUT ${PEEP_API_JAR}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PEEP_LIB_DIR}
  COMMAND ${PEEP_JAVAC} --release ${PEEP_JAVA_RELEASE} -g -XDstringConcat=inline -proc:none -cp ${junit} -d ${classes} ${sources}
  COMMAND ${PEEP_JAR} --create --no-compress --file ${PEEP_API_JAR} -C ${classes} .
  DEPENDS ${sources}
  COMMENT "Building peep-api.jar"
  VERBATIM)
add_custom_target(peep_api ALL DEPENDS ${PEEP_API_JAR})
