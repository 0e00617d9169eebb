// A folder of compiled source files. Each entry is a folder, which appears whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace peep::tools {

// The fault lies with this cache, and another may do.
struct UnusableCache : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class ClassCache {
 public:
  // Writes into `entry`. Whatever it leaves in `scratch` is removed.
  using Fill = std::function<void(const std::filesystem::path& entry, const std::filesystem::path& scratch)>;

  // In a folder that is the user's to choose.
  explicit ClassCache(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // In a private folder under one that all users share, such as /tmp.
  static ClassCache under_shared_folder(const std::filesystem::path& shared);

  // The user's cache, and then the places for when that cannot be written.
  static std::vector<ClassCache> standard_places();

  std::filesystem::path entry(const std::string& key) const { return folder_ / key; }
  bool has(const std::string& key) const;

  // Throws UnusableCache, or what `fill` throws. A signal that ends the process waits for the cleaning up.
  void add(const std::string& key, const Fill& fill) const;

 private:
  void create_folder() const;

  std::filesystem::path folder_;
  bool is_among_strangers_ = false;
};

}  // namespace peep::tools
