#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

// Tells other processes that this one is going to write a file. It leaves nothing in the file system, ends with the
// process however that ends, and passes to no child. One thread at a time makes and ends claims.
//
// The file may not exist yet, and gets a new inode when it is replaced, so the lock is on its folder: on one byte,
// whose offset is made of the name's hash and the pid.
class PathClaim {
 public:
  // The path's last name must be no symbolic link. Nothing is claimed in a folder that cannot be read or locked.
  explicit PathClaim(const std::string& path);
  PathClaim(const PathClaim&) = delete;
  ~PathClaim();

  // If the path was claimed already, and so this claim has failed: the pid of that process.
  std::optional<pid_t> rival() const { return rival_; }

 private:
  static void drop_all();

  Descriptor folder_;
  std::optional<pid_t> rival_;
  PathClaim* older_;
};

}  // namespace peep::stats
