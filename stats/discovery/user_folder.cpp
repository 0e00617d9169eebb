#include "stats/discovery/user_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "stats/discovery/process.h"
#include "stats/plumbing/environment.h"
#include "stats/plumbing/socket_address.h"

namespace peep::stats {
namespace {

constexpr const char* kSocketSuffix = ".sock";
constexpr const char* kPageSuffix = ".stats";

std::string path_through(const Descriptor& folder) { return "/proc/self/fd/" + std::to_string(folder.get()); }

}  // namespace

std::string UserFolder::configured_path() {
  std::string path = environment_variable("PEEP_DIR").value_or("");
  if (path.empty()) {
    const std::optional<std::string> home = environment_variable("HOME");
    if (!home) throw std::runtime_error("neither PEEP_DIR nor HOME is set");
    return *home + "/.peep";
  }
  // A trailing slash would make the kernel follow a symbolic link.
  while (path.size() > 1 && path.back() == '/') path.pop_back();
  return path;
}

bool UserFolder::exists() {
  struct stat status {};
  return lstat(configured_path().c_str(), &status) == 0 || errno != ENOENT;
}

UserFolder UserFolder::open_or_create() {
  const std::string path = configured_path();
  if (mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) throw_errno("cannot create " + path);
  return open_existing();
}

UserFolder UserFolder::open_existing() { return UserFolder(open_private_folder(configured_path())); }

std::string UserFolder::short_path() const { return path_through(descriptor_); }

std::string UserFolder::socket_path(pid_t pid) const {
  return short_path() + "/" + std::to_string(pid) + kSocketSuffix;
}

std::string UserFolder::page_name(pid_t pid) { return std::to_string(pid) + kPageSuffix; }

std::string UserFolder::page_path(pid_t pid) const { return short_path() + "/" + page_name(pid); }

std::vector<pid_t> UserFolder::pids_with_pages() const { return pids_in_folder(descriptor_, kPageSuffix); }

void UserFolder::remove_stale_sockets() const {
  for (const pid_t pid : pids_in_folder(descriptor_, kSocketSuffix)) {
    // A live process may be replacing its file right now, so only those of the dead are swept.
    if (pid != getpid() && process_exists(pid)) continue;
    if (is_stale_socket(socket_path(pid))) unlink(socket_path(pid).c_str());
  }
}

Descriptor open_private_folder(const std::string& path) {
  Descriptor folder(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (!folder || fstat(folder.get(), &status) != 0) throw_errno("cannot open " + path);
  if (S_ISLNK(status.st_mode)) throw std::runtime_error(path + " is a symbolic link, which Peep does not follow");
  if (!S_ISDIR(status.st_mode)) throw std::runtime_error(path + " is not a folder");
  if (status.st_uid != geteuid()) throw std::runtime_error("permission denied: " + path + " belongs to another user");
  if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
    throw std::runtime_error("other users can write to " + path + ", so Peep does not use it (chmod 700 it)");
  }
  return folder;
}

std::vector<pid_t> pids_in_folder(const Descriptor& folder, std::string_view suffix) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(path_through(folder).c_str()), closedir);
  if (!listing) throw_errno("cannot list the folder of running VMs");
  std::vector<pid_t> pids;
  while (const dirent* entry = readdir(listing.get())) {
    const auto pid = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (pid > 0 && std::to_string(pid).append(suffix) == entry->d_name) pids.push_back(pid);
  }
  return pids;
}

void explain_missing_file(pid_t pid, const std::string& what) {
  if (!process_exists(pid)) throw std::runtime_error("there is no such process");
  if (kill(pid, 0) != 0) throw std::runtime_error("permission denied: the process belongs to another user");
  throw std::runtime_error("it is not a Peep VM, or it has no " + what + " in " + UserFolder::configured_path() +
                           " (is its PEEP_DIR the same, and can it write there?)");
}

bool peer_is_this_user(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

}  // namespace peep::stats
