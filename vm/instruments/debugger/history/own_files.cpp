#include "vm/instruments/debugger/history/own_files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/forks/forks.h"
#include "vm/instruments/profiles/numbering.h"

namespace peep::vm::debugger {
namespace {

std::vector<std::filesystem::path> descriptor_links() {
  std::error_code unreadable;
  std::vector<std::filesystem::path> links(std::filesystem::directory_iterator("/proc/self/fd", unreadable), {});
  if (unreadable) go_astray();
  return links;
}

struct Mapping {
  std::span<char> bytes;
  bool is_written_through;
  std::string_view path;

  bool is_anonymous() const { return path.starts_with("/dev/zero"); }  // as the journals are
};

void for_each_mapping(const auto& visit) {
  const std::unique_ptr<FILE, int (*)(FILE*)> maps(std::fopen("/proc/self/maps", "re"), std::fclose);
  if (maps == nullptr) go_astray();
  for (char line[PATH_MAX + 128]; std::fgets(line, sizeof line, maps.get()) != nullptr;) {
    void *start = nullptr, *end = nullptr;
    char access[5] = {};
    const std::string_view text = line;
    const size_t path = text.find('/');
    if (path == std::string_view::npos || std::sscanf(line, "%p-%p %4s", &start, &end, access) != 3) continue;
    visit(Mapping{{static_cast<char*>(start), static_cast<char*>(end)},
                  access[1] == 'w' && access[3] == 's',
                  text.substr(path, text.size() - path - 1)});
  }
}

// As they were at the VM's fork.
struct MappedFiles : std::map<std::string, struct stat> {};

// A file that has lost its name can still be written through a descriptor.
std::optional<struct stat> find_file(const std::string& path, const auto& is_it) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && is_it(status, path)) return status;
  for (const std::filesystem::path& link : descriptor_links()) {
    std::error_code closed;
    if (stat(link.c_str(), &status) == 0 && is_it(status, std::filesystem::read_symlink(link, closed))) return status;
  }
  return std::nullopt;
}

bool has_changed(const MappedFiles::value_type& file) {
  const struct stat& then = file.second;
  const std::optional<struct stat> now =
      find_file(file.first, [&](const struct stat& each, const std::string& /*path*/) {
        return each.st_dev == then.st_dev && each.st_ino == then.st_ino;
      });
  return now && std::tie(now->st_size, now->st_mtim.tv_sec, now->st_mtim.tv_nsec) !=
                    std::tie(then.st_size, then.st_mtim.tv_sec, then.st_mtim.tv_nsec);
}

}  // namespace

bool is_harmless_to_read(const struct stat& status) {
  constexpr unsigned kMemoryDevices = 1;  // such as /dev/zero and /dev/urandom
  return S_ISREG(status.st_mode) || (S_ISCHR(status.st_mode) && major(status.st_rdev) == kMemoryDevices);
}

// A copy of a pipe would hide its end from the peer, and one that writes to a file would keep that from being run.
void cut_descriptors(int spared) {
  const std::vector<std::filesystem::path> links = descriptor_links();
  const stats::Descriptor nowhere(open("/dev/null", O_RDWR));
  if (!nowhere) go_astray();
  for (const std::filesystem::path& link : links) {
    const int number = std::stoi(link.filename());
    struct stat status {};
    if (number == spared || number == nowhere.get() || fstat(number, &status) != 0) continue;
    const stats::Descriptor own(number > STDERR_FILENO && is_harmless_to_read(status) ? open(link.c_str(), O_RDONLY)
                                                                                      : -1);
    if (own) lseek(own.get(), lseek(number, 0, SEEK_CUR), SEEK_SET);
    dup2(own ? own.get() : nowhere.get(), number);
  }
}

void note_mapped_files() {
  for_each_mapping([](const Mapping& mapping) {
    const std::string path(mapping.path);
    if (lasting<MappedFiles>().contains(path) || mapping.is_anonymous()) return;
    const auto has_path = [&](const struct stat& /*status*/, const std::string& each) { return each == path; };
    if (const std::optional<struct stat> status = find_file(path, has_path)) lasting<MappedFiles>()[path] = *status;
  });
}

bool take_own_files() {
  for (const OpenFile& file : list_open_files()) take_own_offset(file);
  bool is_alone = true;
  for_each_mapping([&](const Mapping& mapping) {
    if (!mapping.is_written_through) return;
    mprotect(mapping.bytes.data(), mapping.bytes.size(), PROT_READ);
    is_alone &= mapping.is_anonymous();
  });
  return is_alone && std::ranges::none_of(lasting<MappedFiles>(), has_changed);
}

}  // namespace peep::vm::debugger
