# Refuses a processor that has no file in vm/host/processor/, and lists the rest in PEEP_OTHER_PROCESSORS.
set(PEEP_OTHER_PROCESSORS x86_64 aarch64)
if(NOT CMAKE_SYSTEM_PROCESSOR IN_LIST PEEP_OTHER_PROCESSORS OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  math(EXPR peep_bits "8 * ${CMAKE_SIZEOF_VOID_P}")
  message(FATAL_ERROR "Peep needs a 64-bit system on x86_64 or aarch64, "
                      "and this is a ${peep_bits}-bit one on ${CMAKE_SYSTEM_PROCESSOR}.")
endif()
list(REMOVE_ITEM PEEP_OTHER_PROCESSORS ${CMAKE_SYSTEM_PROCESSOR})

# A seeded run must not depend on the processor, so C++ is to mean what it does on x86-64: `char` has a sign, and a
# product is rounded before it is added to.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  add_compile_options(-fsigned-char -ffp-contract=off)
endif()
