find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB answers CONFIGURE_DEPENDS answers/*.cpp)
list(REMOVE_ITEM sources ${answers})
add_library(peep_stats STATIC ${sources})
target_link_libraries(peep_stats PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
peep_compile_by_folder(peep_stats)

# Apart, because it is slow to compile and few need it.
add_library(peep_answers STATIC ${answers})
target_link_libraries(peep_answers PUBLIC peep_stats PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
target_compile_options(peep_answers PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1> -g0)
peep_compile_by_folder(peep_answers)

add_subdirectory(java)
