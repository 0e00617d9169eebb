# Every Java file outside support/ is a test; see README.md.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)

add_custom_command(
  OUTPUT classes.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${PEEP_JAVAC} -Xlint:all -Werror -encoding UTF-8 -cp ${PEEP_API_JAR} -d ${classes}
          --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
          --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED ${sources}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${sources} peep_api ${PEEP_API_JAR}
  COMMENT "Compiling the Java tests"
  VERBATIM)
add_custom_target(java_tests ALL DEPENDS classes.stamp)
add_subdirectory(jni)

foreach(source IN LISTS sources)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  if(name MATCHES "^support/")
    continue()
  endif()
  string(REGEX REPLACE "(.*)\\.java$" "java/\\1" name ${name})
  set(command ${CMAKE_CURRENT_SOURCE_DIR}/run-test.sh ${PEEP_JDK_HOME}/bin/java $<TARGET_FILE:peep> ${classes} ${source})

  add_test(NAME ${name} COMMAND ${command})
  set_tests_properties(${name} PROPERTIES TIMEOUT 120 LABELS java)

  # Editing this directive changes the list of tests.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} no_stress REGEX "^// gc-stress: off$")
  if(NOT no_stress)
    add_test(NAME ${name}/stress COMMAND ${command} --stress)
    set_tests_properties(${name}/stress PROPERTIES TIMEOUT 300 LABELS "java;stress")
  endif()
endforeach()
