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

  # Editing these directives changes the list of tests.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} no_stress REGEX "^// gc-stress: off$")
  file(STRINGS ${source} most_stress REGEX "^// gc-stress-1: on$")
  set(modes "")
  if(NOT no_stress)
    list(APPEND modes stress)
  endif()
  if(PEEP_HAS_ASSERTIONS)
    list(APPEND modes warm-up-1)
    if(most_stress)
      list(APPEND modes stress-1)
    endif()
  endif()
  foreach(mode IN LISTS modes)
    add_test(NAME ${name}/${mode} COMMAND ${command} ${mode})
    set_tests_properties(${name}/${mode} PROPERTIES TIMEOUT 300 LABELS "java;${mode}")
  endforeach()
endforeach()
