#include "vm/host/io/file_changes.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "vm/host/io/descriptors.h"

namespace peep::vm {
namespace {

// With no path, it is that of the descriptor itself.
std::string path_at(int descriptor, const char* path) {
  if (descriptor == AT_FDCWD) return path;
  std::error_code error;
  const std::filesystem::path start =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), error);
  return path != nullptr ? start / path : start;
}

// An attempt on a file that is not there changes nothing.
void announce_if_there(int descriptor, const char* path) {
  if (path == nullptr || faccessat(descriptor, path, F_OK, AT_SYMLINK_NOFOLLOW) == 0)
    file_changing(path_at(descriptor, path));
}

template <auto Function, class... Rest>
int change_named(const char* path, Rest... rest) {
  announce_if_there(AT_FDCWD, path);
  return Function(path, rest...);
}

template <auto Function, class... Rest>
int change_open(int descriptor, Rest... rest) {
  announce_if_there(descriptor, nullptr);
  return Function(descriptor, rest...);
}

template <auto Function, class... Rest>
int change_within(int folder, const char* path, Rest... rest) {
  announce_if_there(folder, path);
  return Function(folder, path, rest...);
}

void announce_removal(int folder, const char* path) {
  if (faccessat(folder, path, F_OK, AT_SYMLINK_NOFOLLOW) == 0) file_changing(path_at(folder, path) + '\0');
}

template <auto Function>
int remove_named(const char* path) {
  announce_removal(AT_FDCWD, path);
  return Function(path);
}

int remove_within(int folder, const char* path, int flags) {
  announce_removal(folder, path);
  return unlinkat(folder, path, flags);
}

int make_symbolic_link(const char* target, const char* path) {
  file_changing(path);
  return symlink(target, path);
}

// The target can then be written by its new name.
int make_hard_link(const char* target, const char* path) {
  announce_if_there(AT_FDCWD, target);
  file_changing(path);
  return link(target, path);
}

bool opens_to_change(int flags) { return (flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT) != 0; }

int open_named(const char* path, int flags, mode_t mode) {
  if (opens_to_change(flags)) file_changing(path);
  return green::open(path, flags, mode);
}

int open_within(int folder, const char* path, int flags, mode_t mode) {
  if (opens_to_change(flags)) file_changing(path_at(folder, path));
  return openat(folder, path, flags, mode);
}

// To make sure of a folder is no change.
int make_folder(const char* path, mode_t mode) {
  if (access(path, F_OK) != 0) file_changing(path);
  return mkdir(path, mode);
}

int rename_within(int from_folder, const char* from, int to_folder, const char* to) {
  file_changing(path_at(from_folder, from) + '\0' + path_at(to_folder, to));
  return renameat(from_folder, from, to_folder, to);
}

int rename_named(const char* from, const char* to) { return rename_within(AT_FDCWD, from, AT_FDCWD, to); }

int bind_socket(int socket, const sockaddr* address, socklen_t length) {
  if (address->sa_family == AF_UNIX) {
    const auto& path = reinterpret_cast<const sockaddr_un*>(address)->sun_path;
    file_changing({path, strnlen(path, sizeof path)});
  }
  return bind(socket, address, length);
}

// The JDK looks the newer functions up by name.
void* find_function(void* library, const char* name) {
  const std::span<const Replacement> hooks = file_change_hooks();
  const auto hook = std::ranges::find(hooks, name, &Replacement::symbol);
  return hook != hooks.end() ? hook->function : dlsym(library, name);
}

}  // namespace

std::span<const Replacement> file_change_hooks() {
  static const Replacement hooks[] = {{"dlsym", find_function},
                                      {"open64", open_named},
                                      {"openat64", open_within},
                                      {"mkdir", make_folder},
                                      {"rename", rename_named},
                                      {"renameat", rename_within},
                                      {"link", make_hard_link},
                                      {"symlink", make_symbolic_link},
                                      {"bind", bind_socket},
                                      {"unlink", remove_named<unlink>},
                                      {"unlinkat", remove_within},
                                      {"rmdir", remove_named<rmdir>},
                                      {"remove", remove_named<::remove>},
                                      {"chmod", change_named<chmod, mode_t>},
                                      {"fchmod", change_open<fchmod, mode_t>},
                                      {"fchmodat", change_within<fchmodat, mode_t, int>},
                                      {"chown", change_named<chown, uid_t, gid_t>},
                                      {"lchown", change_named<lchown, uid_t, gid_t>},
                                      {"fchown", change_open<fchown, uid_t, gid_t>},
                                      {"utimes", change_named<utimes, const timeval*>},
                                      {"futimens", change_open<futimens, const timespec*>},
                                      {"futimesat", change_within<futimesat, const timeval*>},
                                      {"utimensat", change_within<utimensat, const timespec*, int>}};
  return hooks;
}

}  // namespace peep::vm
