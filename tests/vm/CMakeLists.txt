# Class files need no VM, so these tests are built from that folder's sources alone.
find_package(fmt REQUIRED)
file(GLOB classfile_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/vm/classfile/*.cpp)
add_library(peep_classfile STATIC ${classfile_sources})
target_link_libraries(peep_classfile PUBLIC fmt::fmt)

peep_unit_test(classfile_test
  SOURCES bytecode_test.cpp class_file_test.cpp class_text_test.cpp
  LIBRARIES peep_classfile)
