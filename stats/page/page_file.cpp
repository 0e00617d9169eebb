#include "stats/page/page_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stats/discovery/process.h"

namespace peep::stats {
namespace {

// The lock of an open file description, unlike a process's, survives the VM's reading its own page.
struct flock whole_file_lock() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  return lock;
}

}  // namespace

Descriptor open_page(const UserFolder& folder, pid_t pid) {
  return Descriptor(open(folder.page_path(pid).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

bool lock_page(const Descriptor& page) {
  struct flock lock = whole_file_lock();
  return fcntl(page.get(), F_OFD_SETLK, &lock) == 0;
}

bool is_page_locked(const Descriptor& page) {
  struct flock lock = whole_file_lock();
  return fcntl(page.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void remove_page_if_stale(const UserFolder& folder, pid_t pid) {
  const Descriptor page = open_page(folder, pid);
  struct stat status {};
  if (!page || fstat(page.get(), &status) != 0 || is_page_locked(page)) return;
  const bool may_be_starting = status.st_size == 0 && pid != getpid() && process_exists(pid);
  if (!may_be_starting) unlink(folder.page_path(pid).c_str());
}

}  // namespace peep::stats
