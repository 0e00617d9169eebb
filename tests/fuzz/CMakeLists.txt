# Ordinary builds only compile the fuzzers, which keeps them from rotting. ./dev fuzz links and runs them.
option(PEEP_FUZZ "Link the fuzzers with libFuzzer; needs clang" OFF)

function(peep_fuzzer name library)
  if(PEEP_FUZZ)
    add_executable(${name} ${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

peep_fuzzer(class_file_fuzzer peep_classfile)
peep_fuzzer(frame_fuzzer peep_stats)
peep_fuzzer(verifier_fuzzer peep_verifier)
