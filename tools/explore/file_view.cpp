#include "tools/explore/file_view.h"

#include <algorithm>

namespace peep::tools::explore {
namespace {

namespace fs = std::filesystem;

// But for its last name, which may be a link.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  const bool has_name = whole.has_filename() && whole.filename() != "." && whole.filename() != "..";
  return has_name ? fs::weakly_canonical(whole.parent_path(), error) / whole.filename()
                  : fs::weakly_canonical(whole, error);
}

bool is_kernels(const fs::path& path) {
  return path.native().starts_with("/proc/") || path.native().starts_with("/sys/");
}

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

}  // namespace

FileView::~FileView() { undo_down_to(0); }

SavedFile FileView::save(const fs::path& path, SavedFile::Depth depth) {
  SavedFile saved(path, depth, room_);
  if (!saved.is_complete()) left_out_ = path;
  return saved;
}

void FileView::before_change(const fs::path& given) {
  const fs::path path = resolved(given);
  std::error_code error;
  if (given.empty() || !path.is_absolute() || is_kernels(path) || fs::is_character_file(path, error)) return;
  if (!saved_.insert(path).second) return;
  journal_.push_back({path, save(path, SavedFile::Depth::itself)});
  if (fs::is_symlink(path, error) && !path.native().starts_with("/dev/")) {
    before_change(path.parent_path() / fs::read_symlink(path, error));
  }
}

void FileView::before_rename(const fs::path& from, const fs::path& to) {
  if (!is_there(from)) return;
  saved_.erase(resolved(to));
  before_change(to);
  journal_.push_back({resolved(from), std::nullopt, resolved(to)});
  saved_.clear();
}

void FileView::at_fork() {
  for (const Change& change : journal_) {
    const bool is_made = change.before && change.before->was_absent();
    if (at_fork_.contains(change.path)) continue;
    at_fork_.emplace(change.path, save(change.path, is_made ? SavedFile::Depth::whole_tree : SavedFile::Depth::itself));
  }
  changes_at_fork_ = journal_.size();
  room_at_fork_ = room_;
  saved_.clear();
}

bool FileView::has_changed_since_fork() const {
  return journal_.size() > changes_at_fork_ ||
         !std::ranges::all_of(at_fork_, [](const auto& entry) { return entry.second.is_still_at(entry.first); });
}

void FileView::return_to_fork() {
  undo_down_to(changes_at_fork_);
  for (const auto& [path, saved] : at_fork_) saved.restore(path);
  room_ = room_at_fork_;
}

void FileView::undo_down_to(size_t count) {
  for (; journal_.size() > count; journal_.pop_back()) {
    const Change& change = journal_.back();
    std::error_code error;
    if (change.before) {
      change.before->restore(change.path);
    } else if (!is_there(change.path)) {
      fs::rename(change.renamed_to, change.path, error);
      // What is at the new path may be the user's own, so it must not be taken for something that the program made.
      const bool is_stuck = error && is_there(change.renamed_to) && journal_.size() > count + 1;
      if (is_stuck && journal_[journal_.size() - 2].path == change.renamed_to) journal_.pop_back();
    }
  }
  saved_.clear();
}

}  // namespace peep::tools::explore
