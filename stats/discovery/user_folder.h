#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

// The folder in which this user's VMs can be found: PEEP_DIR, or else ~/.peep. It is used only if it is the user's
// own, is no symbolic link, and nobody else can write to it.
class UserFolder {
 public:
  // Both throw std::runtime_error with the reason.
  static UserFolder open_or_create();
  static UserFolder open_existing();

  // Where the folder should be. Throws std::runtime_error if the environment does not say.
  static std::string configured_path();
  // Whether anything is at that path.
  static bool exists();

  // The path of a VM's control socket. It goes through the open folder, so it is short enough for a socket address
  // however deep the folder is, and stays inside the folder that was checked.
  std::string socket_path(pid_t pid) const;

  const Descriptor& descriptor() const { return descriptor_; }

  static std::string page_name(pid_t pid);
  std::string page_path(pid_t pid) const;
  std::vector<pid_t> pids_with_pages() const;

  // Removes the sockets of VMs that were killed, and any that an earlier process with this pid left.
  void remove_stale_sockets() const;

 private:
  explicit UserFolder(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

  std::string short_path() const;

  Descriptor descriptor_;
};

// Opens a folder that is this user's own, is no symbolic link, and that nobody else can write to. Throws
// std::runtime_error with the reason.
Descriptor open_private_folder(const std::string& path);

// The pids that name files in a folder, each followed by `suffix`. Throws std::runtime_error.
std::vector<pid_t> pids_in_folder(const Descriptor& folder, std::string_view suffix);

// Throws a std::runtime_error that says why the folder has no such file, a "control socket" for one, for this pid.
[[noreturn]] void explain_missing_file(pid_t pid, const std::string& what);

// Whether the other end of a Unix socket runs as this user.
bool peer_is_this_user(int socket);

}  // namespace peep::stats
