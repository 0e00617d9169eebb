find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(peep_catch_main INTERFACE)
  target_include_directories(peep_catch_main INTERFACE platforms/catch2-3)
  target_link_libraries(peep_catch_main INTERFACE Catch2::Catch2WithMain)
else()
  # Version 2's runner is slow to compile, so every test program shares one copy, built without optimisation.
  add_library(peep_catch_main STATIC catch_main.cpp)
  target_compile_options(peep_catch_main PRIVATE -O0 -g0)
  target_link_libraries(peep_catch_main PUBLIC Catch2::Catch2)
endif()

# An emulator takes some ten times as long.
function(peep_time_limit test seconds)
  if(CMAKE_CROSSCOMPILING)
    math(EXPR seconds "10 * ${seconds}")
  endif()
  set_tests_properties(${test} PROPERTIES TIMEOUT ${seconds})
endfunction()

function(peep_skipped_test name labels reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

add_custom_target(unit_tests)

# peep_unit_test(NAME SOURCES file... LIBRARIES target...) builds the Catch2 program NAME and registers it with ctest.
# With NOT_EMULATED tag reason, the cases that have that tag are reported as skipped in a cross build.
function(peep_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;NOT_EMULATED")
  add_executable(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE peep_catch_main ${test_LIBRARIES})
  peep_compile_by_folder(${name})
  add_dependencies(unit_tests ${name})
  set(filter "")
  if(CMAKE_CROSSCOMPILING AND test_NOT_EMULATED)
    list(POP_FRONT test_NOT_EMULATED tag reason)
    set(filter "~[${tag}]")
    peep_skipped_test(${name}/${tag} unit "${reason}")
  endif()
  add_test(NAME ${name} COMMAND ${name} ${filter})
  set_tests_properties(${name} PROPERTIES LABELS unit)
  peep_time_limit(${name} 600)
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
