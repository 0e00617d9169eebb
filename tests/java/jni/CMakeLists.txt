# The C side of the JNI tests. It lies beside their classes, where support.NativeLibrary looks for it.
enable_language(C)
add_library(jni_tests MODULE native/calls.c native/data.c native/library.c native/lifetimes.c native/waits.c)
target_link_libraries(jni_tests PRIVATE peep_jni_headers Threads::Threads)
# HotSpot loads it too, and has no sanitizer runtime.
set_target_properties(jni_tests PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..
                      COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-Wno-unused-parameter" LINK_OPTIONS "")
add_dependencies(java_tests jni_tests)
