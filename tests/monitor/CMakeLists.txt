# These need `npm ci` in the project's folder, and chromium on PATH. Building needs neither.
add_test(NAME monitor/units COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/units.test.js)
add_test(NAME monitor/browser COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/page.test.js $<TARGET_FILE:peep>
                                      ${PROJECT_BINARY_DIR}/tests/e2e/subject.jar)
set_tests_properties(monitor/browser PROPERTIES TIMEOUT 600 LABELS e2e)
