#include "stats/spare_memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "stats/descriptor.h"
#include "stats/numbers.h"

namespace peep::stats {
namespace {

// The names that one version of control groups gives to things.
struct GroupFiles {
  const char* membership;  // Precedes the group's path in /proc/self/cgroup.
  const char* folder;
  const char* limit;
  const char* anonymous_bytes;  // In memory.stat. The group's whole usage has cached files in it, which can be dropped.
};
constexpr GroupFiles kGroupVersions[] = {
    {":memory:", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes", "\ntotal_rss "},
    {"\n0::", "/sys/fs/cgroup", "/memory.max", "\nanon "}};

// The rest of the line after `label` and any spaces; nothing if the file or the label is missing. The file is taken to
// start with a newline.
std::optional<std::string> text_after(std::string_view label, const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text(8192, '\n');
  if (!file || read(file.get(), &text[1], text.size() - 2) <= 0) return std::nullopt;
  const size_t found = text.find(label);
  if (found == std::string::npos) return std::nullopt;
  const size_t start = text.find_first_not_of(' ', found + label.size());
  return text.substr(start, text.find('\n', start) - start);
}

std::optional<uint64_t> number_after(std::string_view label, const std::string& path) {
  const std::string text = text_after(label, path).value_or("");
  return parse_integer<uint64_t>(text.substr(0, text.find(' ')));
}

}  // namespace

uint64_t spare_memory_bytes(const std::string& root) {
  const std::optional<uint64_t> available_kib = number_after("\nMemAvailable:", root + "/proc/meminfo");
  uint64_t spare = available_kib ? *available_kib * 1024 : UINT64_MAX;
  for (const GroupFiles& files : kGroupVersions) {
    // Each group above this one limits it too. A container may see only the top one, which is then its own.
    std::string group = text_after(files.membership, root + "/proc/self/cgroup").value_or("") + "/";
    for (size_t slash; (slash = group.rfind('/')) != std::string::npos;) {
      const std::string folder = root + files.folder + group.erase(slash);
      if (const std::optional<uint64_t> limit = number_after("\n", folder + files.limit)) {
        const uint64_t used = number_after(files.anonymous_bytes, folder + "/memory.stat").value_or(0);
        spare = std::min(spare, *limit - std::min(*limit, used));
      }
    }
  }
  return spare;
}

void require_spare_memory(uint64_t bytes, const std::string& work) {
  const uint64_t spare = spare_memory_bytes();
  if (bytes <= spare) return;
  throw std::runtime_error(work + " takes about " + format_memory_size(static_cast<double>(bytes)) +
                           " outside the Java heap, and there is " + format_memory_size(static_cast<double>(spare)) +
                           " to spare; peep dump takes almost none");
}

void check_reply_growth(uint64_t bytes_before, uint64_t bytes_after) {
  constexpr uint64_t kStep = 32 << 20;
  // Copies are made when the text outgrows its buffer, when it is laid out, and by the client.
  constexpr uint64_t kCopies = 3;
  if (bytes_before / kStep != bytes_after / kStep) require_spare_memory(kCopies * bytes_after, "so long a reply");
}

}  // namespace peep::stats
