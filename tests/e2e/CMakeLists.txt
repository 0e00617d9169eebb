# One jar holds the programs that the cases run, and the benchmark kernels.
file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/bench/*.java)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS programs/*.java)
list(APPEND sources ${kernels})
set(jar ${CMAKE_CURRENT_BINARY_DIR}/subject.jar)

add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${PEEP_JAVAC} -Xlint:all -Werror -encoding UTF-8 -cp ${PEEP_API_JAR} -d classes
          --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED ${sources}
  COMMAND ${PEEP_JAR} --create --file ${jar} --main-class Subject -C classes .
  DEPENDS ${sources} peep_api ${PEEP_API_JAR}
  COMMENT "Building subject.jar"
  VERBATIM)
add_custom_target(e2e_subject ALL DEPENDS ${jar})

# The launcher loads it, and has no sanitizer runtime.
enable_language(C)
add_library(failing_allocator MODULE failing_allocator.c)
set_target_properties(failing_allocator PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror" LINK_OPTIONS "")
add_dependencies(e2e_subject failing_allocator)

function(peep_e2e_test name)
  add_test(NAME e2e/${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case.sh ${PEEP_JDK_HOME}/bin/java $<TARGET_FILE:peep> ${jar} ${ARGN})
  set_tests_properties(e2e/${name} PROPERTIES TIMEOUT 120 LABELS e2e SKIP_RETURN_CODE 77)
endfunction()

file(GLOB case_files CONFIGURE_DEPENDS cases/*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${case_files})
foreach(file IN LISTS case_files)
  cmake_path(GET file STEM group)
  file(READ ${file} script)
  string(REGEX MATCHALL "\ntest_[a-z0-9_]+" cases "${script}")
  list(TRANSFORM cases REPLACE "\ntest_" "")
  foreach(case IN LISTS cases)
    peep_e2e_test(${group}/${case} ${file} test_${case})
  endforeach()
endforeach()

foreach(source IN LISTS kernels)
  cmake_path(GET source STEM kernel)
  peep_e2e_test(kernel/${kernel} ${CMAKE_CURRENT_SOURCE_DIR}/cases/run.sh kernel ${kernel})
endforeach()

if(PEEP_SANITIZE)
  set_tests_properties(e2e/run/stock_launcher e2e/exhaustion/closed_standard_streams
                       PROPERTIES ENVIRONMENT "LD_PRELOAD=${PEEP_PRELOAD};ASAN_OPTIONS=detect_leaks=0")
endif()

add_test(NAME e2e/readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme.sh $<TARGET_FILE:peep> ${PROJECT_SOURCE_DIR})
set_tests_properties(e2e/readme PROPERTIES TIMEOUT 180 LABELS e2e)
