#include "vm/jni/libraries.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "vm/boot/options.h"
#include "vm/inspect/log.h"
#include "vm/io/hooks.h"
#include "vm/jni/boundary.h"
#include "vm/jni/environment.h"

namespace peep::vm {
namespace {

void* java_library = nullptr;

void* open_library(const char* path) {
  void* library = dlopen(path, RTLD_LAZY);
  if (library != nullptr) {
    PEEP_LOG(jni, "loaded {}", path);
    hook_blocking_calls(library);
  }
  return library;
}

}  // namespace

void load_java_library() { java_library = open_jdk_library("java"); }

void* open_jdk_library(std::string_view name) {
  void* library = open_library(fmt::format("{}/lib/lib{}.so", options().java_home, name).c_str());
  if (library == nullptr) fatal(fmt::format("cannot load a library of the JDK: {}", dlerror()));
  return library;
}

void* find_in_java_library(const std::string& symbol) { return dlsym(java_library, symbol.c_str()); }

PEEP_EXPORT void* JVM_LoadLibrary(const char* path, jboolean must_exist) {
  return guarded([&] {
    void* library = open_library(path);
    if (library == nullptr && must_exist) raise(errors::kUnsatisfiedLink, fmt::format("{}: {}", path, dlerror()));
    return library;
  });
}

PEEP_EXPORT void JVM_UnloadLibrary(void* library) { dlclose(library); }

PEEP_EXPORT void* JVM_FindLibraryEntry(void* library, const char* symbol) { return dlsym(library, symbol); }

PEEP_EXPORT jboolean JVM_IsSupportedJNIVersion(jint version) { return is_supported_jni_version(version); }

}  // namespace peep::vm
