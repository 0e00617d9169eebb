#include "vm/host/jni/libraries.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <set>
#include <vector>

#include "vm/host/io/foreign_code.h"
#include "vm/host/io/hooks.h"
#include "vm/host/jni/boundary.h"
#include "vm/host/jni/environment.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

void* java_library = nullptr;
std::set<void*> foreign_libraries;
std::vector<void*> agent_libraries;

bool is_part_of_jdk(const std::filesystem::path& library) {
  std::error_code ignored;
  return equivalent(library, std::filesystem::path(options().java_home) / "lib" / library.filename(), ignored);
}

// Returns null, and the reason, if it cannot.
void* open_library(const char* path, std::string& failure) {
  void* library = nullptr;
  const auto open = [&] {
    errno = 0;
    library = dlopen(path, RTLD_LAZY);
    if (library != nullptr) return;
    // The dynamic linker's own words leave this cause out.
    const bool is_for_memory = errno == ENOMEM || !has_native_room(kNativeReserveBytes);
    if (is_for_memory && spend_native_reserve()) library = dlopen(path, RTLD_LAZY);
    if (library == nullptr) failure = dlerror() + (is_for_memory ? "; " + describe_native_shortage("it") : "");
  };
  if (is_part_of_jdk(path)) {
    open();
    if (library != nullptr) hook_jdk_library(library);
  } else {
    // Its constructors run under the dynamic linker's lock.
    run_foreign_code([&] {
      ++switch_bans;
      open();
      --switch_bans;
    });
    foreign_libraries.insert(library);
  }
  if (library != nullptr) PEEP_LOG(jni, "loaded {}", path);
  return library;
}

// The JDK calls a library's JNI_OnLoad or JNI_OnUnload as soon as it has looked it up. This runs that as foreign code.
template <class Result>
struct Greeting {
  static inline Result (*function)(JavaVM*, void*) = nullptr;

  static void* in_place_of(void* found) {
    function = reinterpret_cast<decltype(function)>(found);
    return reinterpret_cast<void*>(call);
  }

  static jint call(JavaVM* vm, void* reserved) {
    jint version = JNI_ERR;
    const auto greet = [&, function = function] {
      if constexpr (std::is_void_v<Result>) {
        function(vm, reserved);
      } else {
        version = function(vm, reserved);
      }
    };
    static_cast<void>(attempt([&] { run_foreign_code(greet); }));
    return version;
  }
};

}  // namespace

void load_java_library() { java_library = open_jdk_library(library::base_native_library()); }

void* open_jdk_library(std::string_view name) {
  std::string failure;
  void* library = open_library(fmt::format("{}/lib/lib{}.so", options().java_home, name).c_str(), failure);
  if (library == nullptr) fatal("cannot load a library of the JDK: " + failure);
  return library;
}

void* open_agent_library(const std::string& path, std::string& failure) {
  void* library = open_library(path.c_str(), failure);
  if (library != nullptr) agent_libraries.push_back(library);
  return library;
}

void* find_in_agent_libraries(const std::string& symbol) {
  for (void* library : agent_libraries) {
    if (void* function = dlsym(library, symbol.c_str())) return function;
  }
  return nullptr;
}

bool is_foreign_function(const void* function) {
  Dl_info found{};
  return dladdr(function, &found) == 0 || !is_part_of_jdk(found.dli_fname);
}

void* find_in_java_library(const std::string& symbol) { return dlsym(java_library, symbol.c_str()); }

PEEP_EXPORT void* JVM_LoadLibrary(const char* path, jboolean must_exist) {
  return guarded([&] {
    std::string failure;
    void* library = open_library(path, failure);
    if (library == nullptr && must_exist) raise(errors::kUnsatisfiedLink, fmt::format("{}: {}", path, failure));
    return library;
  });
}

PEEP_EXPORT void JVM_UnloadLibrary(void* library) {
  foreign_libraries.erase(library);
  dlclose(library);
}

PEEP_EXPORT void* JVM_FindLibraryEntry(void* library, const char* symbol) {
  const std::string_view name = symbol;
  const bool is_for_downcall = library != RTLD_DEFAULT && !name.starts_with("Java_") && !name.starts_with("JNI_");
  if (is_for_downcall) return foreign_dlsym(library, symbol);
  void* found = dlsym(library, symbol);
  if (found == nullptr || !foreign_libraries.contains(library)) return found;
  if (name == "JNI_OnLoad") return Greeting<jint>::in_place_of(found);
  return name == "JNI_OnUnload" ? Greeting<void>::in_place_of(found) : found;
}

PEEP_EXPORT jboolean JVM_IsSupportedJNIVersion(jint version) { return is_supported_jni_version(version); }

}  // namespace peep::vm
