// Gives each run the files as they were at the fork, by undoing what the last one did. The paths are the real ones, so
// subprocesses and native libraries see them too, and no privilege is needed. But runs that change files must take
// turns.
#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "tools/explore/saved_file.h"

namespace peep::tools::explore {

class FileView {
 public:
  FileView() = default;
  FileView(const FileView&) = delete;
  // As undo_all, with a warning for the error.
  ~FileView();

  // For a VM's message: see vm/host/io/file_changes.h. Throws Obstacle if the user's file is too large to save.
  void before(std::string_view change);

  void at_fork();
  bool has_changed_since_fork() const;
  // No run may be under way. Throws Obstacle if a file of the user's has strayed.
  void return_to_fork();
  // The same, to before the program began.
  void undo_all();

  // One of the program's that was too large to save, or any that could not be read.
  const std::optional<std::filesystem::path>& left_out() const { return left_out_; }

 private:
  static constexpr size_t kMostBytes = size_t{256} << 20;

  struct Change {
    std::filesystem::path path;
    std::optional<SavedFile> before;
    std::filesystem::path renamed_to{};
    FileOrigins::Identity renamed{};  // the first
  };

  SavedFile save(const std::filesystem::path& path, SavedFile::Depth depth);
  enum class Links : bool { not_followed, followed };
  void before_change(const std::filesystem::path& given, Links links);
  void forget_saved();
  void before_rename(const std::filesystem::path& from, const std::filesystem::path& to);
  void undo_rename(const Change& change);
  void undo_down_to(size_t count);
  std::string describe_stray();

  FileOrigins origins_;
  bool has_told_of_stray_ = false;
  std::vector<Change> journal_;
  std::set<std::filesystem::path> saved_;  // and not renamed since
  std::set<FileOrigins::Identity> saved_before_rename_;
  size_t room_ = kMostBytes;
  // What the program had touched by then can be changed through a descriptor, with no word to the journal.
  std::map<std::filesystem::path, SavedFile> at_fork_;
  size_t changes_at_fork_ = 0;
  std::optional<std::filesystem::path> left_out_;
};

std::string describe_left_out(const std::filesystem::path& path);

}  // namespace peep::tools::explore
