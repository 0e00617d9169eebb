# Every Java file outside support/ is a test; see README.md.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java)
# Editing a directive changes the list of tests.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(asm_jar /usr/share/java/asm-all.jar)

# The value of the source's line "// NAME: VALUE", or nothing.
function(peep_directive result source name)
  file(STRINGS ${source} line REGEX "^// ${name}: ")
  string(REPLACE "// ${name}: " "" value "${line}")
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

# Those of the installed JDKs that the source is for, oldest first.
function(peep_jdks_of result source)
  list(GET PEEP_SUPPORTED_JDKS 0 first)
  list(GET PEEP_SUPPORTED_JDKS -1 last)
  peep_directive(range ${source} jdk)
  if(range MATCHES "^([0-9]+)\\+$")
    set(first ${CMAKE_MATCH_1})
  elseif(range MATCHES "^([0-9]+)-([0-9]+)$")
    set(first ${CMAKE_MATCH_1})
    set(last ${CMAKE_MATCH_2})
  elseif(range)
    set(first ${range})
    set(last ${range})
  endif()
  if(NOT first IN_LIST PEEP_SUPPORTED_JDKS OR NOT last IN_LIST PEEP_SUPPORTED_JDKS OR first GREATER last)
    message(FATAL_ERROR "${source}: \"${range}\" is not N, N+ or N-M, of JDKs that Peep runs on")
  endif()
  set(jdks "")
  foreach(jdk IN LISTS PEEP_JDKS)
    if(jdk GREATER_EQUAL first AND jdk LESS_EQUAL last)
      list(APPEND jdks ${jdk})
    endif()
  endforeach()
  set(${result} "${jdks}" PARENT_SCOPE)
endfunction()

function(peep_stress_modes_of result source)
  peep_directive(stress ${source} gc-stress)
  peep_directive(most_stress ${source} gc-stress-1)
  set(modes "")
  if(NOT stress STREQUAL "off")
    list(APPEND modes stress)
  endif()
  if(PEEP_HAS_ASSERTIONS)
    list(APPEND modes warm-up-1)
    if(most_stress STREQUAL "on")
      list(APPEND modes stress-1)
    endif()
  endif()
  set(${result} "${modes}" PARENT_SCOPE)
endfunction()

# On any but the JDK that builds Peep, the test's name says which.
function(peep_java_test source jdk modes)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "(.*)\\.java$" "java/\\1" name ${name})
  if(NOT jdk EQUAL PEEP_JDK_FEATURE)
    string(APPEND name /jdk${jdk})
  endif()
  peep_directive(reason ${source} not-emulated)
  if(CMAKE_CROSSCOMPILING AND reason)
    peep_skipped_test(${name} "java;jdk${jdk}" "${reason}")
    return()
  endif()
  set(command ${CMAKE_CURRENT_SOURCE_DIR}/run-test.sh ${PEEP_JDK_HOME_${jdk}}/bin/java $<TARGET_FILE:peep>
              ${classes_${jdk}}:${asm_jar} ${source})
  add_test(NAME ${name} COMMAND ${command})
  set_tests_properties(${name} PROPERTIES LABELS "java;jdk${jdk}")
  peep_time_limit(${name} 120)
  foreach(mode IN LISTS modes)
    add_test(NAME ${name}/${mode} COMMAND ${command} ${mode})
    set_tests_properties(${name}/${mode} PROPERTIES LABELS "java;jdk${jdk};${mode}")
    peep_time_limit(${name}/${mode} 300)
  endforeach()
endfunction()

foreach(jdk IN LISTS PEEP_JDKS)
  set(classes_${jdk} ${CMAKE_CURRENT_BINARY_DIR}/classes${jdk})
endforeach()
set(classes_${PEEP_JDK_FEATURE} ${CMAKE_CURRENT_BINARY_DIR}/classes)

foreach(source IN LISTS sources)
  peep_jdks_of(jdks ${source})
  if(NOT jdks)
    continue()
  endif()
  peep_directive(flags ${source} javac-flags)
  peep_directive(preview ${source} preview)
  peep_stress_modes_of(modes ${source})
  set(stressed_jdk ${PEEP_JDK_FEATURE})
  if(NOT stressed_jdk IN_LIST jdks)
    # The nearest, so that a build with the oldest JDK and one with the newest stress different ones.
    list(GET jdks 0 stressed_jdk)
    if(stressed_jdk LESS PEEP_JDK_FEATURE)
      list(GET jdks -1 stressed_jdk)
    endif()
  endif()

  foreach(jdk IN LISTS jdks)
    list(APPEND sources_${jdk} ${source})
    list(APPEND javac_flags_${jdk} ${flags})
    if(preview STREQUAL "on")
      # javac marks only the classes that use a preview feature, so the others run without the flag.
      list(APPEND javac_flags_${jdk} "--enable-preview -source ${jdk} -Xlint:-preview")
    endif()
    if(source MATCHES "/tests/java/support/")
      continue()
    elseif(jdk EQUAL stressed_jdk)
      peep_java_test(${source} ${jdk} "${modes}")
    else()
      peep_java_test(${source} ${jdk} "")
    endif()
  endforeach()
endforeach()

add_subdirectory(jni)
add_subdirectory(foreign)
add_custom_target(java_tests ALL)

# It has only a manifest, which names a class of the tests'.
add_custom_command(
  OUTPUT agent.jar
  COMMAND ${PEEP_JAR} --create --file agent.jar --manifest ${CMAKE_CURRENT_SOURCE_DIR}/agents/agent.mf
  DEPENDS agents/agent.mf
  VERBATIM)
add_custom_target(test_agent DEPENDS agent.jar)

foreach(jdk IN LISTS PEEP_JDKS)
  list(REMOVE_DUPLICATES javac_flags_${jdk})
  list(JOIN javac_flags_${jdk} " " flags)
  separate_arguments(flags)
  add_custom_command(
    OUTPUT classes${jdk}.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes_${jdk}}
    COMMAND ${PEEP_JAVAC_${jdk}} -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror -encoding UTF-8 ${flags}
            -cp ${PEEP_API_JAR}:${asm_jar} -d ${classes_${jdk}} ${sources_${jdk}}
    COMMAND ${CMAKE_COMMAND} -E touch classes${jdk}.stamp
    DEPENDS ${sources_${jdk}} peep_api ${PEEP_API_JAR}
    COMMENT "Compiling the Java tests for JDK ${jdk}"
    VERBATIM)
  add_custom_target(java_tests_${jdk} DEPENDS classes${jdk}.stamp)
  add_dependencies(java_tests_${jdk} jni_libraries test_agent)
  add_dependencies(java_tests java_tests_${jdk})
endforeach()
