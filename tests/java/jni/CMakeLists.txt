# The native side of the JNI tests. It lies beside their classes, where support.NativeLibrary looks for it.
enable_language(C)
add_custom_target(jni_libraries)

function(peep_jni_library name type)
  add_library(${name} ${type} ${ARGN})
  target_link_libraries(${name} PRIVATE peep_jni_headers Threads::Threads)
  # HotSpot loads it too, and has no sanitizer runtime.
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..
                        COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-Wno-unused-parameter" LINK_OPTIONS "")
  add_dependencies(jni_libraries ${name})
endfunction()

peep_jni_library(jni_tests MODULE native/calls.c native/data.c native/library.c native/lifetimes.c native/versions.c
                 native/waits.c)

peep_jni_library(jni_dependency SHARED native/dependency.c)
peep_jni_library(jni_threads_objects OBJECT native/locks.cpp native/thread_state.cpp)
foreach(name jni_threads jni_threads_static)
  peep_jni_library(${name} MODULE $<TARGET_OBJECTS:jni_threads_objects>)
  target_link_libraries(${name} PRIVATE jni_dependency)
endforeach()
target_link_options(jni_threads_static PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL
                    LINKER:-Ttext-segment=0x2000000000)
