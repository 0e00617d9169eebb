#include "vm/instruments/heap/dump/dump_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace peep::vm {

DumpFile::DumpFile(std::string path) : path_(std::move(path)), buffer_(size_t{1} << 16, '\0') {
  struct stat existing {};
  if (lstat(path_.c_str(), &existing) == 0) errno = EEXIST;
  if (errno == ENOENT) {
    // A file with no name leaves nothing behind even if the VM is killed. Not every file system has those.
    const std::string folder = path_.substr(0, path_.rfind('/') + 1) + ".";
    file_ = stats::Descriptor(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (file_) return;
    file_ = stats::Descriptor(open(path_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR));
  }
  if (!file_) stats::throw_errno("cannot create " + path_);
  is_partial_at_path_ = true;
}

DumpFile::~DumpFile() {
  if (is_partial_at_path_) unlink(path_.c_str());
}

void DumpFile::put(std::string_view bytes) {
  while (!bytes.empty()) {
    if (used_ == buffer_.size()) flush();
    const size_t copied = bytes.copy(buffer_.data() + used_, buffer_.size() - used_);
    used_ += copied;
    bytes.remove_prefix(copied);
  }
}

void DumpFile::patch(uint64_t position, uint32_t value) {
  flush();
  value = __builtin_bswap32(value);
  if (pwrite(file_.get(), &value, sizeof value, static_cast<off_t>(position)) != sizeof value) fail();
}

void DumpFile::finish() {
  flush();
  if (std::exchange(is_partial_at_path_, false)) return;
  const std::string nameless = "/proc/self/fd/" + std::to_string(file_.get());
  if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
}

void DumpFile::flush() {
  if (!stats::write_all(file_.get(), {buffer_.data(), used_})) fail();
  flushed_ += std::exchange(used_, 0);
}

void DumpFile::fail() const { stats::throw_errno("cannot write " + path_); }

}  // namespace peep::vm
