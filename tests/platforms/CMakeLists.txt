add_test(NAME platforms/tail_calls
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tail-calls.sh ${CMAKE_OBJDUMP} $<TARGET_FILE:jvm> 1000)

# It is only read, never loaded.
add_library(calling_handlers MODULE calling_handlers.cpp)
target_compile_options(calling_handlers PRIVATE -O2 -fno-sanitize=all)
add_dependencies(unit_tests calling_handlers jvm)
add_test(NAME platforms/tail_calls_can_fail
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tail-calls-can-fail.sh ${CMAKE_OBJDUMP} $<TARGET_FILE:calling_handlers>)

# With the unit tests, they run on every compiler's build.
set_tests_properties(platforms/tail_calls platforms/tail_calls_can_fail PROPERTIES LABELS unit)
