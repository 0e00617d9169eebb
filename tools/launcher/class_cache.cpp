#include "tools/launcher/class_cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "stats/discovery/user_folder.h"
#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/environment.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/locations.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_cache(const fs::path& folder, int error) {
  throw UnusableCache("cannot write to " + folder.string() + ": " + std::strerror(error));
}

// Every writer holds a shared lock on the cache, which even SIGKILL releases. So whoever gets it alone may remove the
// scratch folders, which are those with a dot in their names.
stats::Descriptor lock_and_sweep(const fs::path& cache) {
  stats::Descriptor lock(open(cache.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
    std::error_code ignored;
    for (const fs::path& folder : fs::directory_iterator(cache, ignored)) {
      if (folder.has_extension()) fs::remove_all(folder, ignored);
    }
  }
  flock(lock.get(), LOCK_SH);
  return lock;
}

TemporaryFolder scratch_folder_beside(const fs::path& entry) {
  try {
    return TemporaryFolder(entry);
  } catch (const std::system_error& error) {
    refuse_cache(entry.parent_path(), error.code().value());
  }
}

// A cleaner of /tmp removes old files one by one, so an entry's files must grow old together.
void renew_dates(const fs::path& entry) {
  std::error_code ignored;
  for (const fs::path& file : fs::recursive_directory_iterator(entry, ignored)) {
    utimensat(AT_FDCWD, file.c_str(), nullptr, 0);
  }
}

// Such a cleaner, or `find -type f -delete`, can leave an entry's folders behind.
bool holds_a_file(const fs::path& entry) {
  std::error_code ignored;
  const fs::recursive_directory_iterator files(entry, ignored);
  return std::any_of(begin(files), end(files), [&](const auto& file) { return file.is_regular_file(ignored); });
}

// Does no harm to an entry that another run has just published.
void remove_empty_folders(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::path& inner : fs::directory_iterator(folder, ignored)) remove_empty_folders(inner);
  rmdir(folder.c_str());
}

}  // namespace

ClassCache ClassCache::under_shared_folder(const fs::path& shared) {
  ClassCache cache(shared / ("peep-classes-" + std::to_string(geteuid())));
  cache.is_among_strangers_ = true;
  return cache;
}

std::vector<ClassCache> ClassCache::standard_places() {
  std::vector<ClassCache> places;
  if (const auto own = find_cache_folder()) places.emplace_back(*own / "classes");
  if (const auto chosen = stats::environment_variable("TMPDIR"))
    places.push_back(under_shared_folder(fs::absolute(*chosen)));
  // The second is in memory, and so is there when the disk is full or read-only.
  for (const char* shared : {"/tmp", "/dev/shm"}) places.push_back(under_shared_folder(shared));
  return places;
}

bool ClassCache::has(const std::string& key) const {
  if (access(entry(key).c_str(), R_OK | X_OK) != 0) return false;
  if (!is_among_strangers_) return holds_a_file(entry(key));
  try {
    stats::open_private_folder(folder_);
  } catch (const std::runtime_error&) {
    return false;
  }
  renew_dates(entry(key));
  return holds_a_file(entry(key));
}

void ClassCache::create_folder() const {
  if (folder_.native().find(':') != std::string::npos) {
    throw UnusableCache(folder_.string() + " cannot be on a class path, since it has a colon");
  }
  if (!is_among_strangers_) {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) refuse_cache(folder_, error.value());
    return;
  }
  if (mkdir(folder_.c_str(), S_IRWXU) != 0 && errno != EEXIST) refuse_cache(folder_, errno);
  try {
    stats::open_private_folder(folder_);
  } catch (const std::runtime_error& reason) {
    throw UnusableCache(reason.what());
  }
}

void ClassCache::add(const std::string& key, const Fill& fill) const {
  create_folder();
  const stats::Descriptor lock = lock_and_sweep(folder_);
  const DeferredInterruption until_clean;
  const TemporaryFolder scratch = scratch_folder_beside(entry(key));
  const fs::path draft = scratch.path() / "entry";
  if (mkdir(draft.c_str(), S_IRWXU) != 0) refuse_cache(folder_, errno);
  fill(draft, scratch.path());
  remove_empty_folders(entry(key));
  std::error_code error;
  fs::rename(draft, entry(key), error);
  // If another run got there first, its classes are the same.
  if (error && !has(key)) refuse_cache(entry(key), error.value());
}

}  // namespace peep::tools
