# The launcher loads libjvm.so globally, so the symbols of any shared library that it needed would take the place of a
# JNI library's own. Everything is linked in instead, and hidden by exports.map.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS context)
find_package(fmt REQUIRED)
find_library(PEEP_STATIC_LIBFFI NAMES libffi_pic.a libffi.a REQUIRED)

# Class files and the verifier need no running VM, so tests and fuzzers can link them alone.
file(GLOB classfile_sources CONFIGURE_DEPENDS classfile/*.cpp)
add_library(peep_classfile STATIC ${classfile_sources})
target_link_libraries(peep_classfile PUBLIC peep_stats fmt::fmt-header-only)
peep_compile_by_folder(peep_classfile)

file(GLOB verifier_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/interp/verify/*.cpp)
list(FILTER verifier_sources EXCLUDE REGEX "loaded_hierarchy")
add_library(peep_verifier STATIC ${verifier_sources})
target_link_libraries(peep_verifier PUBLIC peep_classfile)
peep_compile_by_folder(peep_verifier)

# The rest of vm/ and interp/ call each other, so they are one library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/interp/*.cpp)
list(REMOVE_ITEM sources ${classfile_sources} ${verifier_sources})
add_library(peep_core OBJECT ${sources})
target_link_libraries(peep_core PUBLIC peep_gc peep_stats peep_verifier peep_jni_headers Boost::context
                                       ${PEEP_STATIC_LIBFFI} ${CMAKE_DL_LIBS})
# Java objects and interpreter registers are memory that is read as whatever type the class file says.
target_compile_options(peep_core PUBLIC -fno-strict-aliasing)
target_compile_definitions(peep_core PRIVATE PEEP_VERSION="${PROJECT_VERSION}")

# Handlers end in calls that must become jumps, in every kind of build. Java's arithmetic neither sets errno nor
# fuses a multiplication with an addition.
file(GLOB handlers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/interp/handlers/*.cpp jdk/*/intrinsics/*.cpp instruments/*/*_instructions.cpp)
set_source_files_properties(${handlers} PROPERTIES COMPILE_OPTIONS
  "-O2;-fno-sanitize=all;-fomit-frame-pointer;-fno-stack-protector;-fcf-protection=none;-fno-tree-slp-vectorize;-fno-math-errno;-ffp-contract=off")

# So does the hook for dlsym.
set_source_files_properties(host/io/hooks.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all" SKIP_UNITY_BUILD_INCLUSION ON)

set_source_files_properties(${handlers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
peep_compile_by_folder(peep_core)

# The JDK's libraries ask for the name libjvm.so.
add_library(jvm SHARED)
target_link_libraries(jvm PRIVATE peep_core)
target_link_options(jvm PRIVATE LINKER:--gc-sections LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A sanitizer replaces the C++ runtime's allocation, and needs the shared one.
if(NOT PEEP_SANITIZE)
  target_link_options(jvm PRIVATE -static-libstdc++)
endif()
# The tables of handlers make thousands of relocations. Packed, they take a tenth of the room and load faster.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:--fatal-warnings,-z,pack-relative-relocs PEEP_CAN_PACK_RELOCATIONS)
if(PEEP_CAN_PACK_RELOCATIONS)
  target_link_options(jvm PRIVATE LINKER:-z,pack-relative-relocs)
endif()
set_target_properties(jvm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PEEP_LIB_DIR}
                                     LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_dependencies(jvm peep_api)
