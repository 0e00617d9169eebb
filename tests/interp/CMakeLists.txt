# The verifier without the one file that joins it to the VM.
file(GLOB verifier_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/interp/verify/*.cpp)
list(FILTER verifier_sources EXCLUDE REGEX "loaded_hierarchy")
add_library(peep_verifier STATIC ${verifier_sources})
target_link_libraries(peep_verifier PUBLIC peep_classfile)

peep_unit_test(verifier_test SOURCES verifier_test.cpp LIBRARIES peep_verifier)
