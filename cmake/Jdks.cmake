# Finds one JDK of each version that Peep supports. Any one of them is enough to build. It defines:
#
#   PEEP_SUPPORTED_JDKS              the feature releases that Peep runs on, oldest first
#   PEEP_JDKS                        those of them that were found, such as "17;25"
#   PEEP_JDK_HOME_<N>                where each is, which the user may also set
#   PEEP_JDK_HOMES                   all of those, separated by colons
#   PEEP_JAVAC_<N>                   the command of a JDK's compiler
#   PEEP_JDK_HOME, PEEP_JDK_FEATURE  the JDK that builds Peep: the oldest found, unless the user names another
#   PEEP_JAVAC, PEEP_JAR             the commands of that one
#   PEEP_JAVA_RELEASE                the --release of classes that must load on every supported JDK
#   peep_jni_headers                 a target
#
# CMake's FindJava takes the first Java that it meets, whatever its version.

set(peep_version_header ${CMAKE_CURRENT_LIST_DIR}/../stats/options/jdk_version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${peep_version_header})
file(STRINGS ${peep_version_header} PEEP_SUPPORTED_JDKS REGEX " kSupportedJdks{")
string(REGEX MATCHALL "[0-9]+" PEEP_SUPPORTED_JDKS "${PEEP_SUPPORTED_JDKS}")
list(GET PEEP_SUPPORTED_JDKS 0 PEEP_JAVA_RELEASE)

# The feature release of the JDK at `home`. Empty for any other folder, a bare runtime included.
function(peep_jdk_feature result home)
  set(feature "")
  if(EXISTS "${home}/release" AND EXISTS "${home}/bin/javac" AND EXISTS "${home}/include/jni.h")
    file(STRINGS "${home}/release" version REGEX "^JAVA_VERSION=")
    string(REGEX MATCH "[0-9]+" feature "${version}")
  endif()
  set(${result} "${feature}" PARENT_SCOPE)
endfunction()

function(peep_jdk_candidates result)
  string(REPLACE ":" ";" candidates "$ENV{PEEP_JDK_HOMES}")
  list(APPEND candidates $ENV{JAVA_HOME})
  find_program(javac_on_path javac NO_CACHE)
  if(javac_on_path)
    file(REAL_PATH ${javac_on_path} javac_on_path)
    cmake_path(GET javac_on_path PARENT_PATH bin)
    cmake_path(GET bin PARENT_PATH home)
    list(APPEND candidates ${home})
  endif()
  file(GLOB installed /usr/lib/jvm/*)
  set(${result} ${candidates} ${installed} PARENT_SCOPE)
endfunction()

# Sets PEEP_JDK_HOME_<wanted> to the first of the other arguments that is such a JDK, or else to nothing.
function(peep_choose_jdk wanted)
  set(chosen "")
  foreach(home IN LISTS ARGN)
    peep_jdk_feature(feature ${home})
    if(feature STREQUAL wanted)
      file(REAL_PATH ${home} chosen)
      break()
    endif()
  endforeach()
  set(PEEP_JDK_HOME_${wanted} "${chosen}" CACHE PATH "The JDK ${wanted} that Peep is tested on" FORCE)
endfunction()

function(peep_refuse_jdk reason)
  list(JOIN PEEP_SUPPORTED_JDKS ", " versions)
  string(REGEX REPLACE ", ([0-9]+)$" " or \\1" versions "${versions}")
  message(FATAL_ERROR "Peep needs a JDK ${versions}, and ${reason}. "
                      "Install one (Debian: apt-get install default-jdk-headless), or name it with -DPEEP_JDK_HOME=DIR.")
endfunction()

# In the C locale the JDK's tools cannot open a file whose path has an accent.
set(peep_in_utf8 ${CMAKE_COMMAND} -E env LC_ALL=C.UTF-8)

peep_jdk_candidates(peep_candidates)
set(PEEP_JDKS "")
set(PEEP_JDK_HOMES "")
foreach(feature IN LISTS PEEP_SUPPORTED_JDKS)
  peep_choose_jdk(${feature} ${PEEP_JDK_HOME} ${PEEP_JDK_HOME_${feature}} ${peep_candidates})
  if(PEEP_JDK_HOME_${feature})
    list(APPEND PEEP_JDKS ${feature})
    list(APPEND PEEP_JDK_HOMES ${PEEP_JDK_HOME_${feature}})
    set(PEEP_JAVAC_${feature} ${peep_in_utf8} ${PEEP_JDK_HOME_${feature}}/bin/javac)
  endif()
endforeach()
list(JOIN PEEP_JDK_HOMES ":" PEEP_JDK_HOMES)

if(NOT PEEP_JDK_HOME)
  if(NOT PEEP_JDKS)
    peep_refuse_jdk("found none in PEEP_JDK_HOMES, in JAVA_HOME, on PATH or under /usr/lib/jvm")
  endif()
  list(GET PEEP_JDKS 0 peep_oldest)
  set(PEEP_JDK_HOME ${PEEP_JDK_HOME_${peep_oldest}} CACHE PATH "The JDK that Peep is built with" FORCE)
endif()
peep_jdk_feature(PEEP_JDK_FEATURE ${PEEP_JDK_HOME})
if(NOT PEEP_JDK_FEATURE IN_LIST PEEP_SUPPORTED_JDKS)
  peep_refuse_jdk("${PEEP_JDK_HOME} is not one")
endif()

set(PEEP_JAVAC ${PEEP_JAVAC_${PEEP_JDK_FEATURE}})
set(PEEP_JAR ${peep_in_utf8} ${PEEP_JDK_HOME}/bin/jar)

add_library(peep_jni_headers INTERFACE)
target_include_directories(peep_jni_headers SYSTEM INTERFACE ${PEEP_JDK_HOME}/include ${PEEP_JDK_HOME}/include/linux)
