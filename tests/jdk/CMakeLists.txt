# The whole VM is linked in for the sake of what it expects. It is never started.
peep_unit_test(jdk_test SOURCES class_library.cpp expectations_test.cpp LIBRARIES peep_core peep_instruments peep_launch)
add_dependencies(jdk_test peep_api)

set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_test(NAME jdk/extract COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extract.sh ${PEEP_JDK_HOME} ${PEEP_API_JAR} ${classes})
add_test(NAME jdk/remove COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes})
set_tests_properties(jdk/extract PROPERTIES FIXTURES_SETUP jdk_classes)
set_tests_properties(jdk/remove PROPERTIES FIXTURES_CLEANUP jdk_classes)
set_tests_properties(jdk_test PROPERTIES FIXTURES_REQUIRED jdk_classes ENVIRONMENT PEEP_TEST_CLASSES=${classes})

add_test(NAME jdk/refusals COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refusals.sh ${PEEP_JDK_HOME}/bin/java ${PEEP_LIB_DIR})
if(PEEP_SANITIZE)
  set_tests_properties(jdk/refusals PROPERTIES ENVIRONMENT "PEEP_PRELOAD=${PEEP_PRELOAD};ASAN_OPTIONS=detect_leaks=0")
endif()
