#include "vm/host/io/file_changes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>

#include "vm/host/io/descriptors.h"

namespace peep::vm {
namespace {

template <auto Function, class... Rest>
int change_first(const char* path, Rest... rest) {
  file_changing(path, nullptr);
  return Function(path, rest...);
}

template <auto Function>
int make_link(const char* target, const char* path) {
  file_changing(path, nullptr);
  return Function(target, path);
}

int open_file(const char* path, int flags, mode_t mode) {
  if ((flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT) != 0) file_changing(path, nullptr);
  return green::open(path, flags, mode);
}

// To make sure of a folder is no change.
int make_folder(const char* path, mode_t mode) {
  if (access(path, F_OK) != 0) file_changing(path, nullptr);
  return mkdir(path, mode);
}

int rename_file(const char* from, const char* to) {
  file_changing(from, to);
  return std::rename(from, to);
}

}  // namespace

std::span<const Replacement> file_change_hooks() {
  static const Replacement hooks[] = {{"open64", open_file},
                                      {"mkdir", make_folder},
                                      {"rename", rename_file},
                                      {"link", make_link<link>},
                                      {"symlink", make_link<symlink>},
                                      {"unlink", change_first<unlink>},
                                      {"rmdir", change_first<rmdir>},
                                      {"remove", change_first<::remove>},
                                      {"chmod", change_first<chmod, mode_t>},
                                      {"utimes", change_first<utimes, const timeval*>}};
  return hooks;
}

}  // namespace peep::vm
