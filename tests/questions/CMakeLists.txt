# The Java files here are for tests/e2e/cases/questions.sh.
peep_unit_test(dominators_test
  SOURCES dominators_test.cpp ${PROJECT_SOURCE_DIR}/vm/instruments/heap/graph/dominators.cpp
  LIBRARIES peep_stats)
target_compile_options(dominators_test PRIVATE -O1 -g1)
