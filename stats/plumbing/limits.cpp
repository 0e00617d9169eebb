#include "stats/plumbing/limits.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/numbers.h"

namespace peep::stats {
namespace {

// Empty if the file is missing. It starts with a newline, so that every line does.
std::string kernel_text(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text = "\n";
  char buffer[4096];
  for (ssize_t count = 0; file && (count = read(file.get(), buffer, sizeof buffer)) > 0;) text.append(buffer, count);
  return text;
}

std::vector<std::string_view> parts_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (size_t end = 0, start = 0; (start = text.find_first_not_of(separators, end)) != std::string_view::npos;) {
    end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

// Nothing for "max" and -1, which is how the two versions of control groups say that there is no limit.
std::optional<uint64_t> number_after(std::string_view label, std::string_view text) {
  const size_t found = text.find(label);
  if (found == std::string_view::npos) return std::nullopt;
  const auto words = parts_of(text.substr(found + label.size()), " \t\n");
  return words.empty() ? std::nullopt : parse_integer<uint64_t>(words.front());
}

std::optional<uint64_t> number_in(const std::string& path) { return number_after("\n", kernel_text(path)); }

bool list_has(std::string_view list, std::string_view item) {
  return std::ranges::count(parts_of(list, ","), item) != 0;
}

// mountinfo writes white space and backslashes in octal.
std::string unescape_mount_path(std::string_view text) {
  std::string path;
  for (size_t at = 0; at < text.size(); ++at) {
    path += text[at];
    if (text[at] != '\\' || at + 3 >= text.size()) continue;
    unsigned char code = 0;
    std::from_chars(&text[at + 1], &text[at + 1] + 3, code, 8);
    path.back() = static_cast<char>(code);
    at += 3;
  }
  return path;
}

struct ControlGroup {
  bool is_version_1;
  std::string path;  // Ends in a slash.
};

std::string with_slash(std::string path) { return path.ends_with('/') ? std::move(path) : path + "/"; }

// A line is ID:CONTROLLERS:PATH. Version 2's names no controllers, and has those that no other line has.
std::optional<ControlGroup> own_group(std::string_view controller, const std::string& root) {
  const std::string memberships = kernel_text(root + "/proc/self/cgroup");
  std::optional<ControlGroup> group;
  for (std::string_view line : parts_of(memberships, "\n")) {
    line.remove_prefix(line.find(':') + 1);
    const std::string_view controllers = line.substr(0, line.find(':'));
    const std::string path = with_slash(std::string(line.substr(line.find(':') + 1)));
    if (list_has(controllers, controller)) return ControlGroup{true, path};
    if (controllers.empty()) group = {false, path};
  }
  return group;
}

// The folders of the process's group and of the visible groups above it.
std::vector<std::string> group_folders(std::string_view controller, const std::string& root) {
  const std::optional<ControlGroup> group = own_group(controller, root);
  if (!group) return {};
  std::string top = group->is_version_1 ? "/sys/fs/cgroup/" + std::string(controller) : "/sys/fs/cgroup";
  std::string below_top = group->path;

  // A container's mount often shows only its own part of the tree. proc(5) describes the fields.
  constexpr size_t kShownPart = 3, kMountPoint = 4, kFewestFields = 10;
  const std::string mounts = kernel_text(root + "/proc/self/mountinfo");
  for (const std::string_view line : parts_of(mounts, "\n")) {
    if (line.find(group->is_version_1 ? " - cgroup " : " - cgroup2 ") == std::string_view::npos) continue;
    const std::vector<std::string_view> fields = parts_of(line, " ");
    if (fields.size() < kFewestFields || (group->is_version_1 && !list_has(fields.back(), controller))) continue;
    const std::string shown = with_slash(unescape_mount_path(fields[kShownPart]));
    if (!group->path.starts_with(shown)) continue;
    top = unescape_mount_path(fields[kMountPoint]);
    below_top = group->path.substr(shown.size() - 1);
    break;
  }

  std::vector<std::string> folders;
  for (size_t slash = 0; (slash = below_top.rfind('/')) != std::string::npos;) {
    folders.push_back(root + top + below_top.erase(slash));
  }
  return folders;
}

uint64_t left_of(uint64_t limit, uint64_t used) { return limit - std::min(limit, used); }

}  // namespace

std::optional<uint64_t> available_machine_bytes(const std::string& root) {
  const std::optional<uint64_t> kib = number_after("\nMemAvailable:", kernel_text(root + "/proc/meminfo"));
  return kib ? std::optional(*kib * 1024) : std::nullopt;
}

GroupMemory group_memory(const std::string& root) {
  constexpr uint64_t kNoLimit = uint64_t{1} << 62;  // Version 1 has the most pages that it can count.
  GroupMemory least;
  for (const std::string& folder : group_folders("memory", root)) {
    const std::string statistics = kernel_text(folder + "/memory.stat");
    const uint64_t limit = std::min({number_in(folder + "/memory.max").value_or(kNoLimit),
                                     number_in(folder + "/memory.limit_in_bytes").value_or(kNoLimit),
                                     // Version 1 also tells of the groups that are out of sight.
                                     number_after("\nhierarchical_memory_limit ", statistics).value_or(kNoLimit)});
    if (limit >= kNoLimit) continue;
    // The group's whole usage has cached files in it, which can be dropped.
    const uint64_t used =
        number_after("\nanon ", statistics).value_or(number_after("\ntotal_rss ", statistics).value_or(0));
    least = {std::min(least.limit_bytes, limit), std::min(least.spare_bytes, left_of(limit, used))};
  }
  return least;
}

std::optional<uint64_t> group_processors(const std::string& root) {
  std::optional<uint64_t> fewest;
  for (const std::string& folder : group_folders("cpu", root)) {
    const std::string both = kernel_text(folder + "/cpu.max") + kernel_text(folder + "/cpu.cfs_quota_us");
    const std::optional<uint64_t> quota = number_after("\n", both);
    if (!quota) continue;
    const uint64_t period = number_after(" ", both).value_or(number_in(folder + "/cpu.cfs_period_us").value_or(0));
    if (*quota != 0 && period != 0) fewest = std::min(fewest.value_or(UINT64_MAX), (*quota - 1) / period + 1);
  }
  return fewest;
}

std::optional<MappingLimit> tightest_mapping_limit(uint64_t file_bytes) {
  std::optional<MappingLimit> tightest;
  const auto consider = [&](auto resource, std::string_view name, std::string_view usage, uint64_t bytes_to_come) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return;
    const uint64_t used = number_after(usage, kernel_text("/proc/self/status")).value_or(0) * 1024;
    const uint64_t spare = left_of(limit.rlim_cur, used + bytes_to_come);
    if (!tightest || spare < tightest->spare_bytes) tightest = {name, limit.rlim_cur, spare};
  };
  consider(RLIMIT_AS, "ulimit -v", "\nVmSize:", file_bytes);
  consider(RLIMIT_DATA, "ulimit -d", "\nVmData:", 0);
  return tightest;
}

}  // namespace peep::stats
