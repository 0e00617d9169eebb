#include "tools/explore/file_origins.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

namespace peep::tools::explore {

namespace fs = std::filesystem;

std::optional<FileOrigins::Origin> FileOrigins::of(const fs::path& path) const {
  struct statx status {};
  if (statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_INO | STATX_BTIME | STATX_MTIME, &status) != 0) {
    return std::nullopt;
  }
  // Not every file system keeps a birth, but moving a file does not change when it was written.
  const bool has_birth = (status.stx_mask & STATX_BTIME) != 0;
  const statx_timestamp stamp = has_birth ? status.stx_btime : status.stx_mtime;
  const auto age = std::chrono::seconds(stamp.tv_sec) + std::chrono::nanoseconds(stamp.tv_nsec);
  const Identity now{makedev(status.stx_dev_major, status.stx_dev_minor), status.stx_ino, has_birth ? age.count() : 0};
  const auto made = made_again_.find(now);
  Origin origin = made != made_again_.end() ? made->second : Origin{now, now, age < start_.time_since_epoch()};
  origin.is_users &= !replaced_.contains(now);
  return origin;
}

void FileOrigins::put_back(const Origin& origin, const fs::path& path) {
  const std::optional<Origin> made = of(path);
  if (!made || made->now == origin.now) return;
  made_again_.insert_or_assign(made->now, Origin{made->now, origin.first, origin.is_users});
  replaced_.insert(origin.now);
}

void FileOrigins::remove_tree(const fs::path& path) {
  const std::optional<Origin> origin = of(path);
  if (!origin) return;
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  const bool has_other_name = fs::is_regular_file(status) && fs::hard_link_count(path, error) > 1;
  if (origin->is_users && !(has_other_name && saved_.contains(origin->first))) return note_stray(path);
  if (fs::is_directory(status)) {
    // A test may have left one that it cannot write.
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, error);
    for (const std::string& name : names_in(path)) remove_tree(path / name);
  }
  fs::remove(path, error);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  return names;
}

}  // namespace peep::tools::explore
