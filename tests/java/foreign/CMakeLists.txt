# The C side of the foreign function tests, built and found like the JNI tests' libraries.
enable_language(C)
peep_jni_library(foreign_tests MODULE functions.c)
peep_jni_library(foreign_counter MODULE counter.c)
