peep_unit_test(classfile_test
  SOURCES bytecode_test.cpp class_file_test.cpp class_text_test.cpp lenient_check_test.cpp source_map_test.cpp
  LIBRARIES peep_classfile)
