peep_unit_test(verifier_test SOURCES verifier_test.cpp LIBRARIES peep_verifier)

file(GLOB programs CONFIGURE_DEPENDS programs/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(
  OUTPUT classes.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${PEEP_JAVAC} -Xlint:all -Werror -d ${classes} ${programs}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${programs}
  COMMENT "Compiling the translator's test programs"
  VERBATIM)
add_custom_target(translator_programs DEPENDS classes.stamp)

# The translator needs loaded classes, so this program holds a whole VM. It goes by the name that the JDK's libraries
# ask for, and the VM finds the JDK by the launcher's library.
peep_unit_test(translator_test
  SOURCES inliners_test.cpp listing_test.cpp running_vm.cpp translator_test.cpp
  LIBRARIES peep_core peep_launch -Wl,--no-as-needed ${PEEP_JDK_HOME}/lib/libjli.so)
target_link_options(translator_test PRIVATE
  LINKER:-soname,libjvm.so LINKER:--export-dynamic LINKER:--version-script=${PROJECT_SOURCE_DIR}/vm/exports.map)
target_compile_definitions(translator_test PRIVATE PEEP_TEST_CLASSES="${classes}")
add_dependencies(translator_test translator_programs)
# A VM never frees what it needs until exit.
set_tests_properties(translator_test PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
