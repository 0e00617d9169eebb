#include "tools/explore/saved_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>

namespace peep::tools::explore {
namespace {

namespace fs = std::filesystem;
using enum fs::file_type;

std::optional<std::string> contents_of(const fs::path& path, size_t most_bytes) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error || size > most_bytes) return std::nullopt;
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) return std::nullopt;
  return bytes;
}

std::pair<uint32_t, uint32_t> owner_of(const fs::path& path) {
  struct stat status {};
  lstat(path.c_str(), &status);
  return {status.st_uid, status.st_gid};
}

}  // namespace

SavedFile::SavedFile(const fs::path& path, Depth depth, const FileOrigins& origins, size_t& room)
    : depth_(depth), origin_(origins.of(path)), owner_(owner_of(path)) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  type_ = status.type();
  permissions_ = status.permissions();
  if (type_ == symlink) {
    contents_ = fs::read_symlink(path, error);
  } else if (type_ == regular) {
    std::optional<std::string> contents = contents_of(path, room);
    is_left_out_ = !contents;
    is_too_large_ = !contents && fs::file_size(path, error) > room;
    contents_ = std::move(contents).value_or("");
    room -= contents_.size();
    written_ = fs::last_write_time(path, error);
  } else if (type_ == directory && depth == Depth::whole_tree) {
    for (const std::string& name : names_in(path)) entries_.try_emplace(name, path / name, depth, origins, room);
  }
}

bool SavedFile::is_complete() const {
  return !is_left_out_ && std::ranges::all_of(entries_, [](const auto& entry) { return entry.second.is_complete(); });
}

bool SavedFile::lacks_room_for_users_file() const {
  return (is_too_large_ && is_users()) ||
         std::ranges::any_of(entries_, [](const auto& entry) { return entry.second.lacks_room_for_users_file(); });
}

// A device or a socket is not saved.
bool SavedFile::has_own_state(const fs::path& path) const {
  constexpr fs::file_type kSaved[] = {not_found, regular, directory, symlink, fifo};
  if (is_left_out_ || std::ranges::count(kSaved, type_) == 0) return true;
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (status.type() != type_ || status.permissions() != permissions_ || owner_of(path) != owner_) return false;
  if (type_ == symlink) return fs::read_symlink(path, error) == contents_;
  return type_ != regular ||
         (fs::last_write_time(path, error) == written_ && contents_of(path, contents_.size()) == contents_);
}

bool SavedFile::is_still_at(const fs::path& path) const {
  if (!has_own_state(path)) return false;
  if (type_ != directory || depth_ == Depth::itself) return true;
  return names_in(path).size() == entries_.size() &&
         std::ranges::all_of(entries_, [&](const auto& entry) { return entry.second.is_still_at(path / entry.first); });
}

void SavedFile::restore(const fs::path& path, FileOrigins& origins) const {
  if (is_still_at(path)) return;
  const std::optional<FileOrigins::Origin> present = origins.of(path);
  const bool is_another = present && (!origin_ || present->first != origin_->first);
  std::error_code error;
  if (fs::symlink_status(path, error).type() != type_ || type_ == symlink || (is_another && present->is_users)) {
    origins.remove_tree(path);
    if (!origin_) return;
    if (origins.of(path)) return write_beside(path, origins);
  }
  write_over(path, origins);
  if (origin_) origins.put_back(*origin_, path);
}

void SavedFile::write_beside(fs::path path, FileOrigins& origins) const {
  if (!is_users()) return;
  while (origins.of(path)) path += ".saved";
  write_over(path, origins);
  origins.note_copy(path);
}

void SavedFile::write_over(const fs::path& path, FileOrigins& origins) const {
  std::error_code error;
  if (type_ == symlink) fs::create_symlink(contents_, path, error);
  if (type_ == directory) fs::create_directory(path, error);
  if (type_ == fifo) mkfifo(path.c_str(), S_IRWXU);
  if (type_ == regular) std::ofstream(path, std::ios::app).close();
  // Only root may give a file away.
  std::ignore = lchown(path.c_str(), owner_.first, owner_.second);
  if (type_ == symlink) return;
  fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, error);
  if (type_ == regular) {
    std::ofstream(path, std::ios::binary | std::ios::in).write(contents_.data(), std::ssize(contents_));
    fs::resize_file(path, contents_.size(), error);
    fs::last_write_time(path, written_, error);
  } else if (type_ == directory && depth_ == Depth::whole_tree) {
    for (const std::string& name : names_in(path)) {
      if (!entries_.contains(name)) origins.remove_tree(path / name);
    }
    for (const auto& [name, entry] : entries_) entry.restore(path / name, origins);
  }
  fs::permissions(path, permissions_, error);
}

}  // namespace peep::tools::explore
