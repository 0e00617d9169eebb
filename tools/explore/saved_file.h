// What was at a path, kept in memory so that it can be put back.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "tools/explore/file_origins.h"

namespace peep::tools::explore {

// Nothing here throws. What cannot be read or written is left as it is.
class SavedFile {
 public:
  // Only a folder that the program has made or renames is saved with what is in it. Any other may have others' files.
  enum class Depth : bool { itself, whole_tree };
  // It takes from `room`, in bytes, and leaves out a file that does not fit.
  SavedFile(const std::filesystem::path& path, Depth depth, const FileOrigins& origins, size_t& room);

  bool was_absent() const { return type_ == std::filesystem::file_type::not_found; }
  const std::optional<FileOrigins::Origin>& origin() const { return origin_; }
  bool is_users() const { return origin_ && origin_->is_users; }
  bool is_complete() const;
  bool lacks_room_for_users_file() const;

  bool is_still_at(const std::filesystem::path& path) const;
  // A file keeps its inode if it is still there, for those who have it open or mapped.
  void restore(const std::filesystem::path& path, FileOrigins& origins) const;

 private:
  bool has_own_state(const std::filesystem::path& path) const;
  void write_beside(std::filesystem::path path, FileOrigins& origins) const;
  void write_over(const std::filesystem::path& path, FileOrigins& origins) const;

  std::filesystem::file_type type_;
  Depth depth_;
  std::optional<FileOrigins::Origin> origin_;
  bool is_left_out_ = false, is_too_large_ = false;
  std::pair<uint32_t, uint32_t> owner_;  // user and group
  std::filesystem::perms permissions_{};
  std::filesystem::file_time_type written_{};
  std::string contents_;  // or a link's target
  std::map<std::string, SavedFile> entries_;
};

}  // namespace peep::tools::explore
