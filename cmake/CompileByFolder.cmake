# Compiles a target's sources a folder at a time. Parsing the standard headers is most of the cost of a small file, so
# this makes the build and clang-tidy several times as fast. File-local names must then be unique within a folder.
function(peep_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PEEP_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
