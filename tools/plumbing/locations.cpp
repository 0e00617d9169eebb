#include "tools/plumbing/locations.h"

#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "stats/plumbing/environment.h"

namespace peep::tools {

namespace fs = std::filesystem;

std::vector<fs::path> split_path_list(std::string_view list) {
  std::vector<fs::path> parts;
  for (size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(':', start), list.size());
    parts.emplace_back(end == start ? "." : list.substr(start, end - start));
  }
  return parts;
}

std::optional<fs::path> find_on_path(std::string_view program) {
  const std::optional<std::string> path = stats::environment_variable("PATH");
  if (!path) return std::nullopt;
  for (const fs::path& folder : split_path_list(*path)) {
    if (access((folder / program).c_str(), X_OK) == 0) return folder / program;
  }
  return std::nullopt;
}

fs::path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path vm_folder() { return program_folder().parent_path() / "lib/peep"; }

fs::path api_jar() { return vm_folder() / "peep-api.jar"; }

std::optional<fs::path> find_cache_folder() {
  if (const auto cache = stats::environment_variable("XDG_CACHE_HOME")) return fs::absolute(*cache) / "peep";
  if (const auto home = stats::environment_variable("HOME")) return fs::absolute(*home) / ".cache/peep";
  return std::nullopt;
}

fs::path cache_folder() {
  if (const auto folder = find_cache_folder()) return *folder;
  throw std::runtime_error("Peep needs a cache folder, and neither XDG_CACHE_HOME nor HOME is set");
}

}  // namespace peep::tools
