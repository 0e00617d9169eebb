# The report's page is one file, so its modules become one script: each after those that it imports, less the imports.
# No two of them may define the same name.
set(page_modules text.js profile.js flame_graph.js tables.js section.js main.js)
list(TRANSFORM page_modules PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
set(page_style ${CMAKE_CURRENT_LIST_DIR}/page.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_modules} ${page_style})

set(PAGE_SCRIPT "")
foreach(module IN LISTS page_modules)
  file(READ ${module} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
  string(APPEND PAGE_SCRIPT "${text}")
endforeach()
file(READ ${page_style} PAGE_STYLE)
configure_file(${CMAKE_CURRENT_LIST_DIR}/files.cpp.in page_files.cpp @ONLY)
target_sources(peep_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
