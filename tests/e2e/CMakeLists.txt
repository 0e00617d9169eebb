# One jar holds the programs that the cases run, and the benchmark kernels.
file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/bench/*.java)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS programs/*.java)
list(APPEND sources ${kernels})
set(jar ${CMAKE_CURRENT_BINARY_DIR}/subject.jar)

add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${PEEP_JAVAC} --release ${PEEP_JAVA_RELEASE} -Xlint:all -Werror -encoding UTF-8
          -cp ${PEEP_API_JAR}:/usr/share/java/asm.jar -d classes ${sources}
  COMMAND ${PEEP_JAR} --create --file ${jar} --main-class Subject -C classes .
  DEPENDS ${sources} peep_api ${PEEP_API_JAR}
  COMMENT "Building subject.jar"
  VERBATIM)

# The debuggers of cases/debugger.sh, and their programs, which need the names of their locals.
file(GLOB debugging_sources CONFIGURE_DEPENDS debugging/*.java)
add_custom_command(
  OUTPUT debugging.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf debugging-classes
  COMMAND ${PEEP_JAVAC} --release ${PEEP_JAVA_RELEASE} -g -Xlint:all -Werror -encoding UTF-8 -d debugging-classes
          ${debugging_sources}
  COMMAND ${PEEP_JAR} --create --file debugging.jar -C debugging-classes .
  DEPENDS ${debugging_sources}
  COMMENT "Building debugging.jar"
  VERBATIM)
add_custom_target(e2e_subject ALL DEPENDS ${jar} debugging.jar)

# The launcher loads these, and has no sanitizer runtime.
enable_language(C)
add_library(failing_allocator MODULE failing_allocator.c)
set_target_properties(failing_allocator PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror" LINK_OPTIONS "")
add_library(native_agent MODULE native_agent.c)
target_link_libraries(native_agent PRIVATE peep_jni_headers)
set_target_properties(native_agent PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-Wno-unused-parameter" LINK_OPTIONS "")
add_dependencies(e2e_subject failing_allocator native_agent)

# Registers a case on those of `jdks` that are installed. On any but the JDK that builds Peep, its name says which.
function(peep_e2e_test name jdks)
  string(REPLACE "every" "${PEEP_JDKS}" jdks "${jdks}")
  string(REPLACE "one" "${PEEP_JDK_FEATURE}" jdks "${jdks}")
  foreach(jdk IN LISTS jdks)
    if(NOT jdk IN_LIST PEEP_SUPPORTED_JDKS)
      message(FATAL_ERROR "The case ${name} asks for JDK ${jdk}, which Peep does not run on")
    elseif(NOT jdk IN_LIST PEEP_JDKS)
      continue()
    endif()
    set(test e2e/${name})
    if(NOT jdk EQUAL PEEP_JDK_FEATURE)
      string(APPEND test /jdk${jdk})
    endif()
    add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case.sh ${PEEP_JDK_HOME_${jdk}}/bin/java
                                  $<TARGET_FILE:peep> ${jar} ${ARGN})
    set_tests_properties(${test} PROPERTIES TIMEOUT 120 LABELS "e2e;jdk${jdk}" SKIP_RETURN_CODE 77)
    # These start the stock launcher themselves.
    if(PEEP_SANITIZE AND name MATCHES "^(run/stock_launcher|exhaustion/closed_standard_streams)$")
      set_tests_properties(${test} PROPERTIES ENVIRONMENT "LD_PRELOAD=${PEEP_PRELOAD};ASAN_OPTIONS=detect_leaks=0")
    endif()
  endforeach()
endfunction()

# A line "# JDKs: WHICH" just above a case says where it runs: on `every` JDK, on `one`, or on the versions that it
# lists. For the others the line is "# JDKs by default: WHICH", once in the file.
file(GLOB case_files CONFIGURE_DEPENDS cases/*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${case_files})
foreach(file IN LISTS case_files)
  cmake_path(GET file STEM group)
  file(READ ${file} script)
  if(NOT script MATCHES "\n# JDKs by default: ([a-z0-9 ]+)\n")
    message(FATAL_ERROR "${file} does not say on which JDKs its cases run")
  endif()
  set(default ${CMAKE_MATCH_1})
  string(REGEX MATCHALL "(\n# JDKs: [a-z0-9 ]+)?\ntest_[a-z0-9_]+" cases "${script}")
  foreach(case IN LISTS cases)
    set(jdks ${default})
    if(case MATCHES "JDKs: ([^\n]+)")
      set(jdks ${CMAKE_MATCH_1})
    endif()
    separate_arguments(jdks)
    string(REGEX REPLACE ".*\ntest_" "" case "${case}")
    peep_e2e_test(${group}/${case} "${jdks}" ${file} test_${case})
  endforeach()
endforeach()

foreach(source IN LISTS kernels)
  cmake_path(GET source STEM kernel)
  peep_e2e_test(kernel/${kernel} one ${CMAKE_CURRENT_SOURCE_DIR}/cases/run.sh kernel ${kernel})
endforeach()

add_test(NAME e2e/readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme.sh $<TARGET_FILE:peep> ${PROJECT_SOURCE_DIR})
set_tests_properties(e2e/readme PROPERTIES TIMEOUT 180 LABELS e2e)
