add_library(peep_stats STATIC text.cpp)
target_link_libraries(peep_stats PUBLIC Threads::Threads)

add_subdirectory(java)
