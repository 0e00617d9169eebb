# The launcher loads libjvm.so globally, so the symbols of any shared library that it needed would take the place of a
# JNI library's own. Everything is linked in instead, and hidden by exports.map.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(fmt REQUIRED)
find_library(PEEP_STATIC_LIBFFI NAMES libffi_pic.a libffi.a REQUIRED)
# Nettle is loaded on first use instead, and locally.
find_path(PEEP_NETTLE_HEADERS nettle/version.h REQUIRED)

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

# The runtime declares what it needs of the interpreter, the host and the JDK's layer, so those four link only together.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS runtime/*.cpp ${PROJECT_SOURCE_DIR}/interp/*.cpp host/*.cpp jdk/*.cpp)
list(REMOVE_ITEM sources ${verifier_sources})
list(JOIN PEEP_OTHER_PROCESSORS | others)
list(FILTER sources EXCLUDE REGEX "/host/processor/(${others})\\.cpp$")
add_library(peep_core OBJECT ${sources})
target_link_libraries(peep_core PUBLIC peep_gc peep_stats peep_verifier peep_jni_headers Boost::context
                                       ${PEEP_STATIC_LIBFFI} ${CMAKE_DL_LIBS})
# Java objects and interpreter registers are memory that is read as whatever type the class file says.
target_compile_options(peep_core PUBLIC -fno-strict-aliasing)
target_compile_definitions(peep_core PUBLIC PEEP_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS instruments/*.cpp)
add_library(peep_instruments OBJECT ${sources} launch/instruments.cpp)
target_link_libraries(peep_instruments PUBLIC peep_core peep_answers)

file(GLOB sources CONFIGURE_DEPENDS launch/*.cpp)
list(FILTER sources EXCLUDE REGEX "/instruments.cpp$")
add_library(peep_launch OBJECT ${sources})
target_link_libraries(peep_launch PUBLIC peep_core)

# Handlers end in calls that must become jumps, in every kind of build: tests/platforms/tail-calls.sh checks that.
# Java's arithmetic neither sets errno nor fuses a multiplication with an addition.
file(GLOB_RECURSE handlers CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/interp/handlers/*.cpp jdk/*/intrinsics/*.cpp jdk/*/intrinsics.cpp instruments/*_instructions.cpp)
set_source_files_properties(${handlers} PROPERTIES COMPILE_OPTIONS
  "-O2;-fno-sanitize=all;-fomit-frame-pointer;-fno-stack-protector;-fcf-protection=none;-fno-tree-slp-vectorize;-fno-math-errno;-ffp-contract=off")

# The intrinsics' loops are what they are there for.
file(GLOB_RECURSE intrinsics CONFIGURE_DEPENDS jdk/*/intrinsics/*.cpp)
set_property(SOURCE ${intrinsics} APPEND PROPERTY COMPILE_OPTIONS -ftree-vectorize)

# The hook for dlsym ends in a jump too.
set_source_files_properties(host/io/hooks.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all" SKIP_UNITY_BUILD_INCLUSION ON)

# Those keep their options, and `new` is not to be inlined into its neighbours.
set_source_files_properties(${handlers} launch/small_blocks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(target peep_core peep_instruments peep_launch)
  peep_compile_by_folder(${target})
endforeach()

# The tables of handlers make thousands of relocations. Packed, they load faster.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:--fatal-warnings,-z,pack-relative-relocs PEEP_CAN_PACK_RELOCATIONS)

# Makes FOLDER/libjvm.so, the name that the JDK's libraries ask for. The target must still be given a definition of
# launch/instruments.h.
function(peep_add_vm target folder)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  add_library(${target} SHARED)
  target_link_libraries(${target} PRIVATE peep_core peep_launch)
  target_link_options(${target} PRIVATE LINKER:--no-undefined LINKER:--version-script=${exports})
  # A sanitizer replaces the C++ runtime's allocation, and needs the shared one.
  if(NOT PEEP_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--gc-sections)
  endif()
  if(PEEP_CAN_PACK_RELOCATIONS)
    target_link_options(${target} PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME jvm LIBRARY_OUTPUT_DIRECTORY ${folder} LINK_DEPENDS ${exports})
endfunction()

peep_add_vm(jvm ${PEEP_LIB_DIR})
target_link_libraries(jvm PRIVATE peep_instruments)
add_dependencies(jvm peep_api)
