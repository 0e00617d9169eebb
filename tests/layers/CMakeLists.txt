# The VM with vm/instruments/ left out. It links only if nothing beneath that layer calls into it.
peep_add_vm(bare_jvm ${CMAKE_CURRENT_BINARY_DIR}/bare)
target_sources(bare_jvm PRIVATE no_instruments.cpp)

add_test(NAME layers/bare_vm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bare-vm.sh ${PEEP_JDK_HOME}/bin/java
                                     $<TARGET_FILE_DIR:bare_jvm> ${CMAKE_CURRENT_SOURCE_DIR}/Pipeline.java)
set(tests_with_a_vm layers/bare_vm)

# Built in every configuration, so that the linter sees it.
peep_add_vm(mistaken_jvm ${CMAKE_CURRENT_BINARY_DIR}/mistaken)
target_sources(mistaken_jvm PRIVATE mistakes.cpp)
if(PEEP_HAS_ASSERTIONS)
  add_test(NAME layers/mistakes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.sh ${PEEP_JDK_HOME}/bin/java
                                        $<TARGET_FILE_DIR:mistaken_jvm>)
  list(APPEND tests_with_a_vm layers/mistakes)
endif()

set_tests_properties(${tests_with_a_vm} PROPERTIES LABELS layers)
if(PEEP_SANITIZE)
  set_tests_properties(${tests_with_a_vm} PROPERTIES ENVIRONMENT "PEEP_PRELOAD=${PEEP_PRELOAD};ASAN_OPTIONS=detect_leaks=0")
endif()

add_test(NAME layers/includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-includes.sh ${PROJECT_SOURCE_DIR})
add_test(NAME layers/includes_can_fail COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes-can-fail.sh)
add_test(NAME layers/paths_in_docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-paths-in-docs.sh ${PROJECT_SOURCE_DIR})
add_test(NAME layers/jdk_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-jdk-names.sh ${PROJECT_SOURCE_DIR})
add_test(NAME layers/jdk_names_can_fail COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/jdk-names-can-fail.sh)
if(CMAKE_GENERATOR STREQUAL "Ninja")
  add_test(NAME layers/rebuilds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rebuilds.sh ${CMAKE_MAKE_PROGRAM} ${PROJECT_BINARY_DIR})
endif()
