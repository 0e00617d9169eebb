# Each NAME.test.js is the test monitor/NAME, and is given the paths of peep and of the end-to-end tests' jar.
# They need `npm ci` in tools/monitor, and chromium and firefox-esr on PATH. Building needs none of these.
file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME monitor/${name} COMMAND node ${script} $<TARGET_FILE:peep> ${PROJECT_BINARY_DIR}/tests/e2e/subject.jar)
  if(NOT name STREQUAL "units")
    # Two browsers at once would starve each other, and the programs that they watch.
    set_tests_properties(monitor/${name} PROPERTIES TIMEOUT 600 LABELS e2e RESOURCE_LOCK browser)
  endif()
endforeach()
