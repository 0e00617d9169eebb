// Tells the user's files, which are older than the search, from the program's. Undoing a run never removes one of
// those, wherever a subprocess may have moved it.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace peep::tools::explore {

class FileOrigins {
 public:
  using Identity = std::tuple<uint64_t, uint64_t, int64_t>;  // device, inode and birth
  struct Origin {
    Identity now, first;  // they differ in a file that was made again, to put it back
    bool is_users;
  };

  // Of a link, and not its target. None if nothing is there.
  std::optional<Origin> of(const std::filesystem::path& path) const;
  // What is at the path now stands for that file, which may be removed from here on.
  void put_back(const Origin& origin, const std::filesystem::path& path);

  // Its present name will be put back, so a hard link to it may be removed.
  void note_saved(const Origin& origin) { saved_.insert(origin.first); }

  // All but the user's, which are left as strays.
  void remove_tree(const std::filesystem::path& path);
  void note_stray(const std::filesystem::path& path) { stray_ = stray_.value_or(path); }
  const std::optional<std::filesystem::path>& stray() const { return stray_; }
  // Where a saved file has been written because a stray has its place.
  void note_copy(const std::filesystem::path& path) { copies_.push_back(path); }
  const std::vector<std::string>& copies() const { return copies_; }

 private:
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  std::map<Identity, Origin> made_again_;
  std::set<Identity> replaced_, saved_;
  std::vector<std::string> copies_;
  std::optional<std::filesystem::path> stray_;
};

std::vector<std::string> names_in(const std::filesystem::path& folder);

}  // namespace peep::tools::explore
