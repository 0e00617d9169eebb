# The whole VM is linked in for the sake of what it expects. It is never started.
peep_unit_test(jdk_test SOURCES class_library.cpp expectations_test.cpp LIBRARIES peep_core peep_instruments peep_launch)
add_dependencies(jdk_test peep_api)

foreach(jdk IN LISTS PEEP_JDKS)
  set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes${jdk})
  set(name jdk/${jdk})
  add_test(NAME ${name}/extract COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extract.sh ${PEEP_JDK_HOME_${jdk}} ${PEEP_API_JAR} ${classes})
  add_test(NAME ${name}/remove COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes})
  set_tests_properties(${name}/extract PROPERTIES FIXTURES_SETUP classes${jdk})
  set_tests_properties(${name}/remove PROPERTIES FIXTURES_CLEANUP classes${jdk})
  # The unit test's own entry is for the JDK that Peep is built with.
  set(test jdk_test)
  if(NOT jdk EQUAL PEEP_JDK_FEATURE)
    set(test ${name}/expectations)
    add_test(NAME ${test} COMMAND jdk_test)
  endif()
  set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED classes${jdk} LABELS "unit;jdk${jdk}"
                       ENVIRONMENT "PEEP_TEST_CLASSES=${classes};PEEP_TEST_JDK=${jdk}")
endforeach()

add_test(NAME jdk/refusals COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refusals.sh ${PEEP_JDK_HOME}/bin/java ${PEEP_LIB_DIR})
if(PEEP_SANITIZE)
  set_tests_properties(jdk/refusals PROPERTIES ENVIRONMENT "PEEP_PRELOAD=${PEEP_PRELOAD};ASAN_OPTIONS=detect_leaks=0")
endif()
