add_library(peep_gc STATIC cards.cpp live_map.cpp mapping.cpp sizing.cpp space.cpp verifier.cpp workspace.cpp)
peep_compile_by_folder(peep_gc)

# Forwarding a reference is a population count, which is otherwise a library call. Public because the collector's
# templates are compiled with the model.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(peep_gc PUBLIC -mpopcnt)
endif()
