#include "vm/host/io/hooks.h"

#include <dlfcn.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <string>

#include "vm/host/io/descriptors.h"
#include "vm/host/io/file_changes.h"
#include "vm/host/io/foreign_code.h"
#include "vm/host/io/imports.h"
#include "vm/host/io/memory_hooks.h"
#include "vm/host/io/transfers.h"
#include "vm/host/io/waits.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

// The paths of the libraries that are not foreign.
std::set<std::string, std::less<>> known_libraries;

const link_map* map_of(void* library) {
  const link_map* map = nullptr;
  return dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 ? map : nullptr;
}

uint64_t libraries_ever_loaded() {
  uint64_t count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* result) {
        *static_cast<uint64_t*>(result) = object->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* result) {
        static_cast<std::vector<std::string>*>(result)->emplace_back(object->dlpi_name);
        return 0;
      },
      &paths);
  return paths;
}

// libc calls its name services under locks of its own. The JDK loads the C++ runtime early, but Peep has its own.
bool is_foreign(const std::filesystem::path& library) {
  const std::string name = library.filename();
  return name.starts_with("libstdc++.") ||
         (!known_libraries.contains(library.native()) && !name.starts_with("libnss_"));
}

const std::vector<Replacement>& foreign_hooks() {
  static const auto& all = *[] {
    auto* hooks = new std::vector<Replacement>{{"dlsym", foreign_dlsym}};
    add_identity_hooks(*hooks);
    add_lock_hooks(*hooks);
    add_wait_hooks(*hooks);
    return hooks;
  }();
  return all;
}

[[gnu::noinline]] void* replacement_found_in(void* library, const char* name) {
  const auto hook = std::ranges::find(foreign_hooks(), name, &Replacement::symbol);
  if (hook == foreign_hooks().end() || library == RTLD_NEXT) return nullptr;
  return dlsym(library, name) == dlsym(RTLD_DEFAULT, name) ? hook->function : nullptr;
}

// A distribution's JDK leaves work to the system's libraries, as Deflater's is left to libz.
void hook_memory_of_helpers(const link_map& library) {
  for (const char* name : needed_libraries(library)) {
    void* helper = library::takes_memory_for_objects(name) ? dlopen(name, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (helper == nullptr) continue;
    if (const link_map* map = map_of(helper)) replace_imports(*map, memory_hooks());
    dlclose(helper);
  }
}

std::span<const Replacement> blocking_hooks() {
  static const Replacement hooks[] = {
      {"read", green::read},
      {"readv", green::readv},
      {"recv", green::recv},
      {"recvfrom", green::recvfrom},
      {"recvmsg", green::recvmsg},
      {"write", green::write},
      {"writev", green::writev},
      {"send", green::send},
      {"sendto", green::sendto},
      {"sendmsg", green::sendmsg},
      {"sendfile64", green::sendfile},
      {"accept", green::accept},
      {"connect", green::connect},
      {"open64", green::open},
      {"close", green::close},
      {"dup2", green::dup2},
      {"poll", green::poll},
      {"epoll_wait", green::epoll_wait},
      {"waitpid", green::waitpid},
      {"waitid", green::waitid},
      {"fcntl", green::fcntl},
      {"fcntl64", green::fcntl},
      {"getaddrinfo", OnStandIn<getaddrinfo>::call},
      {"getnameinfo", OnStandIn<getnameinfo>::call},
      {"pthread_self", green::pthread_self},
      {"pthread_kill", green::pthread_kill},
  };
  return hooks;
}

}  // namespace

// JNA and its like find libc's functions by name. dlsym searches from its caller's library, so that call is a jump.
void* foreign_dlsym(void* library, const char* name) {
  if (void* replacement = replacement_found_in(library, name)) return replacement;
  return dlsym(library, name);
}

void hook_jdk_library(void* library) {
  const link_map* map = map_of(library);
  if (map == nullptr) return;
  known_libraries.emplace(map->l_name);
  const std::filesystem::path path = map->l_name;
  if (library::takes_memory_for_objects(path.filename().native())) {
    replace_imports(*map, memory_hooks());
    hook_memory_of_helpers(*map);
  }
  if (!library::can_block(path.filename().native())) return;
  replace_imports(*map, blocking_hooks());
  if (file_changing.is_watched()) replace_imports(*map, file_change_hooks());
  jdk_library_hooked(*map);
}

void* jdk_hook_for(std::string_view symbol) {
  for (const auto hooks : {file_changing.is_watched() ? file_change_hooks() : blocking_hooks(), blocking_hooks()}) {
    const auto hook = std::ranges::find(hooks, symbol, &Replacement::symbol);
    if (hook != hooks.end()) return hook->function;
  }
  return nullptr;
}

void hook_foreign_libraries() {
  static uint64_t count_when_hooked = 0;
  const uint64_t count = libraries_ever_loaded();
  if (count == count_when_hooked) return;
  // Those that are hooked already are hooked again, since one may have been unloaded and loaded anew.
  for (const std::string& path : loaded_libraries()) {
    if (count_when_hooked == 0) known_libraries.insert(path);
    // Opening it waits for another OS thread that is still loading it.
    void* library = is_foreign(path) ? dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (library == nullptr) continue;
    if (const link_map* map = map_of(library)) replace_imports(*map, foreign_hooks());
    dlclose(library);
  }
  count_when_hooked = count;
}

}  // namespace peep::vm
