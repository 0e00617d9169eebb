find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Everything but the command-line parsing, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(commands|monitor|bench/sections)/")
add_library(peep_tools OBJECT ${sources})
target_link_libraries(peep_tools PUBLIC peep_stats peep_answers fmt::fmt-header-only nlohmann_json::nlohmann_json -l:libz.a)
target_compile_options(peep_tools PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1> -g0)
peep_compile_by_folder(peep_tools)
target_compile_definitions(peep_tools PRIVATE PEEP_JDK_HOME="${PEEP_JDK_HOME}" PEEP_JDK_HOMES="${PEEP_JDK_HOMES}")
include(reports/page/embed.cmake)
add_subdirectory(launcher/java)
add_subdirectory(suite/java)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_library(peep_commands OBJECT ${commands})
target_compile_definitions(peep_commands PRIVATE PEEP_VERSION="${PROJECT_VERSION}")
# The linker keeps the first copy of each template, and the optimised ones read a large report twice as fast.
add_executable(peep $<TARGET_OBJECTS:peep_tools> $<TARGET_OBJECTS:peep_commands>)
target_link_libraries(peep PRIVATE peep_tools)
if(PEEP_SANITIZE)
  target_compile_definitions(peep_tools PRIVATE PEEP_PRELOAD="${PEEP_PRELOAD}")
else()
  # Loading the C++ library would be most of what `peep run` adds to a program's start.
  target_link_options(peep PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()

file(GLOB sections CONFIGURE_DEPENDS bench/sections/*.cpp)
add_executable(peep-bench ${sections})

foreach(parser peep_commands peep-bench)
  target_link_libraries(${parser} PRIVATE peep_tools CLI11::CLI11)
  # Optimising CLI11 would take most of the build's time, and gain nothing.
  target_compile_options(${parser} PRIVATE -O0 -g0)
  peep_compile_by_folder(${parser})
endforeach()
set_target_properties(peep peep-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PEEP_BIN_DIR})
add_dependencies(peep peep_api peep_source_compiler peep_suite_runner)
add_dependencies(peep-bench peep)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
