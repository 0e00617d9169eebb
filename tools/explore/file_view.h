// Gives each run the files as they were at the fork, by undoing what the last one did. The paths are the real ones, so
// subprocesses and native libraries see them too, and no privilege is needed. But runs that change files must take
// turns.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "tools/explore/saved_file.h"

namespace peep::tools::explore {

class FileView {
 public:
  FileView() = default;
  FileView(const FileView&) = delete;
  // Leaves the files as they were before the program began.
  ~FileView();

  void before_change(const std::filesystem::path& path);
  void before_rename(const std::filesystem::path& from, const std::filesystem::path& to);

  void at_fork();
  bool has_changed_since_fork() const;
  // No run may be under way.
  void return_to_fork();

  // One that was too large to save, or could not be read.
  const std::optional<std::filesystem::path>& left_out() const { return left_out_; }

 private:
  static constexpr size_t kMostBytes = size_t{256} << 20;

  struct Change {
    std::filesystem::path path;
    std::optional<SavedFile> before;
    std::filesystem::path renamed_to{};
  };

  SavedFile save(const std::filesystem::path& path, SavedFile::Depth depth);
  void undo_down_to(size_t count);

  std::vector<Change> journal_;
  std::set<std::filesystem::path> saved_;  // since the last rename
  size_t room_ = kMostBytes;
  // What the program had touched by then can be changed through a descriptor, with no word to the journal.
  std::map<std::filesystem::path, SavedFile> at_fork_;
  size_t changes_at_fork_ = 0, room_at_fork_ = kMostBytes;
  std::optional<std::filesystem::path> left_out_;
};

}  // namespace peep::tools::explore
