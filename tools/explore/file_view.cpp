#include "tools/explore/file_view.h"

#include <fmt/core.h>

#include <algorithm>

#include "stats/plumbing/output_file.h"
#include "stats/plumbing/text.h"
#include "tools/explore/obstacle.h"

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

// Paths are ordered name by name, so a folder's own follow it.
void erase_tree(std::set<fs::path>& paths, const fs::path& root) {
  auto next = paths.lower_bound(root);
  while (next != paths.end() && std::ranges::mismatch(root, *next).in1 == root.end()) next = paths.erase(next);
}

}  // namespace

FileView::~FileView() {
  undo_down_to(0);
  if (origins_.stray() && !has_told_of_stray_) stats::print_message("warning: " + describe_stray());
}

std::string FileView::describe_stray() {
  has_told_of_stray_ = true;
  std::string text = origins_.stray()->native() +
                     " is older than the search, and was moved or linked there by a subprocess or a native library. "
                     "That cannot be undone";
  for (const std::string& copy : origins_.copies()) text += ". A file whose place was taken is now " + copy;
  return stats::escape_for_terminal(text);
}

SavedFile FileView::save(const fs::path& path, SavedFile::Depth depth) {
  SavedFile saved(path, depth, origins_, room_);
  if (saved.lacks_room_for_users_file()) {
    throw Obstacle(stats::escape_for_terminal(fmt::format(
        "the program is about to change {}, which could not be put back: a search saves at most {} MiB of files",
        path.native(), kMostBytes >> 20)));
  }
  if (!saved.is_complete()) left_out_ = path;
  if (const auto& origin = saved.origin()) origins_.note_saved(*origin);
  return saved;
}

void FileView::before(std::string_view change) {
  const size_t end = change.find('\0');
  if (end == std::string_view::npos) return before_change(change, Links::followed);
  if (end + 1 == change.size()) return before_change(change.substr(0, end), Links::not_followed);
  before_rename(change.substr(0, end), change.substr(end + 1));
}

void FileView::before_change(const fs::path& given, Links links) {
  constexpr int kMostLinks = 40;
  if (given.empty()) return;
  fs::path path = resolved(given);
  std::error_code error;
  for (int followed = 0; followed < kMostLinks; ++followed) {
    if (!path.is_absolute() || is_kernels(path) || fs::is_character_file(path, error)) return;
    // One with several names may be about to lose this one, and must have it back before the others are removed.
    const bool has_other_name = fs::is_regular_file(path, error) && fs::hard_link_count(path, error) > 1;
    if (saved_.insert(path).second || has_other_name) journal_.push_back({path, save(path, SavedFile::Depth::itself)});
    if (links == Links::not_followed || !fs::is_symlink(path, error) || path.native().starts_with("/dev/")) return;
    path = resolved(path.parent_path() / fs::read_symlink(path, error));
  }
}

void FileView::before_rename(const fs::path& from, const fs::path& to) {
  const std::optional<FileOrigins::Origin> origin = origins_.of(from);
  if (!origin) return;
  const fs::path source = resolved(from), target = resolved(to);
  // A subprocess may change or consume it under its new name, and then only a copy brings it back.
  if (origin->is_users && saved_before_rename_.insert(origin->first).second) {
    journal_.push_back({source, save(source, SavedFile::Depth::whole_tree)});
  }
  saved_.erase(target);
  before_change(target, Links::not_followed);
  journal_.push_back({source, std::nullopt, target, origin->first});
  erase_tree(saved_, source);
  erase_tree(saved_, target);
}

// The time before the fork, the fork and each run have their own room.
void FileView::forget_saved() {
  saved_.clear();
  saved_before_rename_.clear();
  room_ = kMostBytes;
}

void FileView::at_fork() {
  forget_saved();
  for (const Change& change : journal_) {
    const bool is_made = change.before && change.before->was_absent();
    if (at_fork_.contains(change.path)) continue;
    at_fork_.emplace(change.path, save(change.path, is_made ? SavedFile::Depth::whole_tree : SavedFile::Depth::itself));
  }
  changes_at_fork_ = journal_.size();
  forget_saved();
}

bool FileView::has_changed_since_fork() const {
  return journal_.size() > changes_at_fork_ ||
         !std::ranges::all_of(at_fork_, [](const auto& entry) { return entry.second.is_still_at(entry.first); });
}

void FileView::return_to_fork() {
  undo_down_to(changes_at_fork_);
  for (const auto& [path, saved] : at_fork_) saved.restore(path, origins_);
  if (origins_.stray()) throw Obstacle(describe_stray());
}

void FileView::undo_all() {
  undo_down_to(0);
  if (origins_.stray()) throw Obstacle(describe_stray());
}

// The rename may have failed, and a subprocess may have taken the old name since.
void FileView::undo_rename(const Change& change) {
  const std::optional<FileOrigins::Origin> there = origins_.of(change.renamed_to);
  if (!there || change.path == change.renamed_to) return;
  if (there->first == change.renamed) origins_.remove_tree(change.path);
  std::error_code error;
  if (!origins_.of(change.path)) fs::rename(change.renamed_to, change.path, error);
}

void FileView::undo_down_to(size_t count) {
  for (; journal_.size() > count; journal_.pop_back()) {
    const Change& change = journal_.back();
    change.before ? change.before->restore(change.path, origins_) : undo_rename(change);
  }
  forget_saved();
}

std::string describe_left_out(const fs::path& path) {
  return path.native() + " could not be saved, so it is not put back";
}

}  // namespace peep::tools::explore
