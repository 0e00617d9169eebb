file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(peep_stats STATIC ${sources})
target_link_libraries(peep_stats PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
peep_compile_by_folder(peep_stats)

add_subdirectory(java)
