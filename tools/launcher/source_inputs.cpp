#include "tools/launcher/source_inputs.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>
#include <utility>

#include "tools/launcher/class_cache.h"
#include "tools/launcher/text_locale.h"

namespace peep::tools {
namespace {

namespace fs = std::filesystem;

// Empty if it cannot be read.
std::string contents_or_nothing(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

// FOLDER/*SUFFIX stands for the names in a folder, and FOLDER/**SUFFIX for those at any depth.
bool is_listing(const fs::path& input) { return input.filename().native().starts_with('*'); }

std::string listed_names(const fs::path& listing) {
  const bool is_deep = listing.filename().native().starts_with("**");
  const std::string suffix = listing.filename().native().substr(is_deep ? 2 : 1);
  const fs::path folder = listing.parent_path();
  std::set<std::string> names;
  std::error_code no_such_folder;
  fs::recursive_directory_iterator files(folder, fs::directory_options::skip_permission_denied, no_such_folder);
  for (const fs::path& file : files) {
    if (!is_deep) files.disable_recursion_pending();
    if (file.native().ends_with(suffix)) names.insert(file.lexically_relative(folder));
  }
  return fmt::to_string(fmt::join(names, "//"));
}

// A date in the future comes from a wrong clock, and tells nothing.
bool has_changed_since(const fs::path& file, const timespec& since) {
  const auto ordered = [](const timespec& time) { return std::pair(time.tv_sec, time.tv_nsec); };
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return true;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return ordered(since) < ordered(status.st_ctim) && ordered(status.st_ctim) <= ordered(now);
}

}  // namespace

std::vector<std::string> read_fields(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::vector<std::string> fields;
  for (std::string field; std::getline(stream, field, '\0');) fields.push_back(field);
  return fields;
}

SourceInputs::SourceInputs(const fs::path& entry, fs::path folder)
    : seal_file_(entry / "seal"), folder_(std::move(folder)), names_(read_fields(entry / "inputs")) {}

std::string SourceInputs::state() const {
  std::string all;
  for (const std::string& name : names_) {
    const fs::path input = (folder_ / name).lexically_normal();
    const std::string text = is_listing(input) ? listed_names(input) : contents_or_nothing(input);
    all += fmt::format("{} {} {}", name, text.size(), text);
  }
  return fmt::format("{:016x}", std::hash<std::string>()(all));
}

bool SourceInputs::is_ascii() const {
  return std::ranges::all_of(names_, [&](const std::string& name) {
    return is_listing(name) || tools::is_ascii(contents_or_nothing((folder_ / name).lexically_normal()));
  });
}

void SourceInputs::seal(const timespec& compiling_began) const {
  const std::string digest = state();
  const bool is_known = std::ranges::none_of(names_, [&](const std::string& name) {
    return !is_listing(name) && has_changed_since((folder_ / name).lexically_normal(), compiling_began);
  });
  if (!(std::ofstream(seal_file_) << (is_known ? digest : "") << std::flush)) {
    throw UnusableCache("cannot write " + seal_file_.string() + ": " + std::strerror(errno));
  }
}

bool SourceInputs::is_as_sealed() const { return contents_or_nothing(seal_file_) == state(); }

}  // namespace peep::tools
