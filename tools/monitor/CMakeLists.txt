# The monitor's server is a program of its own: cpp-httplib loads OpenSSL, which would slow the start of every `peep`.
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib libcrypto)  # Its header calls libcrypto.
find_file(PEEP_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED DOC "Chart.js 3, from libjs-chart.js")

# The assembler copies the page's files into the program.
set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg)
list(APPEND web_files ${PEEP_CHART_JS})
set(WEB_FILES "")
foreach(path IN LISTS web_files)
  file(RELATIVE_PATH name ${web} ${path})
  if(path STREQUAL PEEP_CHART_JS)
    set(name chart.min.js)
  endif()
  string(APPEND WEB_FILES "  .asciz \"${name}\"\n  .incbin \"${path}\"\n  .byte 0\n")
endforeach()
configure_file(web_files.cpp.in web_files.cpp @ONLY)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
set_source_files_properties(${embedded} PROPERTIES OBJECT_DEPENDS "${web_files}" SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(peep-monitor ${sources} ${embedded})
target_link_libraries(peep-monitor PRIVATE peep_tools PkgConfig::httplib)
target_compile_options(peep-monitor PRIVATE -O1 -g0)
set_target_properties(peep-monitor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PEEP_LIB_DIR})
peep_compile_by_folder(peep-monitor)
add_dependencies(peep peep-monitor)
