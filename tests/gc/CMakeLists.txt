peep_unit_test(gc_test
  SOURCES mock_vm.cpp shadow_heap.cpp
          allocation_test.cpp collection_test.cpp random_graph_test.cpp references_test.cpp reservation_test.cpp
          sizing_test.cpp tuning_test.cpp verifier_test.cpp
  LIBRARIES peep_gc)
