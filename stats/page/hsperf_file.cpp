#include "stats/page/hsperf_file.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <stdexcept>

#include "stats/discovery/process.h"
#include "stats/discovery/user_folder.h"

namespace peep::stats {
namespace {

struct HsperfHeader {
  uint8_t magic[4] = {0xca, 0xfe, 0xc0, 0xc0};
  uint8_t is_little_endian = 1, major_version = 2, minor_version = 0, is_accessible = 1;
  uint32_t used_bytes = 0, overflow_bytes = 0;
  int64_t modification_ticks = 0;
  uint32_t first_entry = sizeof(HsperfHeader), entry_count = 0;
};

// The name and the data follow. Offsets count from the start of the entry.
struct HsperfEntry {
  uint32_t length, name_offset, vector_length;
  char type;
  uint8_t flags;
  HsperfUnit unit;
  uint8_t variability;
  uint32_t data_offset;
};

size_t rounded_up_to(size_t multiple, size_t size) { return (size + multiple - 1) / multiple * multiple; }

class HsperfImage {
 public:
  // A number if the unit is not text. Returns where the data lies in the file.
  size_t add(std::string_view name, HsperfUnit unit, std::string_view data) {
    constexpr uint8_t kConstant = 1, kVariable = 3;
    const bool is_text = unit == HsperfUnit::text;
    const uint32_t data_size = data.size() + (is_text ? 1 : 0);
    const uint32_t data_offset = rounded_up_to(8, sizeof(HsperfEntry) + name.size() + 1);
    const HsperfEntry entry{.length = static_cast<uint32_t>(rounded_up_to(8, data_offset + data_size)),
                            .name_offset = sizeof(HsperfEntry),
                            .vector_length = is_text ? data_size : 0,
                            .type = is_text ? 'B' : 'J',
                            .flags = 0,
                            .unit = unit,
                            .variability = is_text ? kConstant : kVariable,
                            .data_offset = data_offset};
    const size_t start = bytes_.size();
    bytes_.resize(start + entry.length);
    std::memcpy(&bytes_[start], &entry, sizeof entry);
    name.copy(&bytes_[start + entry.name_offset], name.size());
    data.copy(&bytes_[start + data_offset], data.size());
    ++header_.entry_count;
    return start + data_offset;
  }

  // The tools refuse a file that is not a whole number of pages.
  std::string_view finish() {
    header_.used_bytes = bytes_.size();
    std::memcpy(bytes_.data(), &header_, sizeof header_);
    bytes_.resize(rounded_up_to(getpagesize(), bytes_.size()));
    return bytes_;
  }

 private:
  HsperfHeader header_;
  std::string bytes_ = std::string(sizeof(HsperfHeader), '\0');
};

// The tools look in /tmp, whatever TMPDIR and java.io.tmpdir say.
Descriptor open_hsperf_folder() {
  passwd entry{};
  passwd* user = nullptr;
  char strings[4096];
  getpwuid_r(geteuid(), &entry, strings, sizeof strings, &user);
  if (user == nullptr) throw std::runtime_error("this user has no name");
  const std::string path = std::string("/tmp/hsperfdata_") + user->pw_name;
  mkdir(path.c_str(), 0755);
  return open_private_folder(path);
}

// A VM holds a lock on its file, as HotSpot does, which protects it from one that shares /tmp but not the pids.
bool lock_hsperf_file(const Descriptor& file) { return flock(file.get(), LOCK_EX | LOCK_NB) == 0; }

void remove_stale_hsperf_files(const Descriptor& folder) {
  for (const pid_t pid : pids_in_folder(folder, "")) {
    if (pid != getpid() && process_exists(pid)) continue;
    const std::string name = std::to_string(pid);
    const Descriptor file(openat(folder.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file && lock_hsperf_file(file)) unlinkat(folder.get(), name.c_str(), 0);
  }
}

}  // namespace

std::unique_ptr<HsperfFile> HsperfFile::open(std::span<const HsperfText> texts, std::span<const HsperfNumber> numbers) {
  HsperfImage image;
  std::vector<size_t> offsets(numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i) {
    offsets[i] = image.add(numbers[i].name, numbers[i].unit, {reinterpret_cast<const char*>(&numbers[i].value), 8});
  }
  for (const HsperfText& text : texts) image.add(text.name, HsperfUnit::text, text.value);
  try {
    Descriptor folder = open_hsperf_folder();
    remove_stale_hsperf_files(folder);
    MappedFile file = MappedFile::create(folder, std::to_string(getpid()), lock_hsperf_file, image.finish());
    return std::unique_ptr<HsperfFile>(new HsperfFile(std::move(folder), std::move(file), std::move(offsets)));
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

void HsperfFile::post(std::span<const HsperfNumber> numbers) {
  for (size_t i = 0; i < numbers.size(); ++i) {
    std::atomic_ref(*reinterpret_cast<int64_t*>(file_.data() + offsets_[i]))
        .store(numbers[i].value, std::memory_order_relaxed);
  }
}

void HsperfFile::remove_file() const { unlinkat(folder_.get(), std::to_string(getpid()).c_str(), 0); }

}  // namespace peep::stats
