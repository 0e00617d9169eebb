#include "tools/plumbing/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

namespace peep::tools {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) stats::throw_errno("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

Pipe::Pipe(const std::string& failure) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) stats::throw_errno(failure);
  reading = stats::Descriptor(ends[0]);
  writing = stats::Descriptor(ends[1]);
}

CapturedOutput::CapturedOutput(std::string what, off_t most_kept)
    : what_(std::move(what)), most_kept_(most_kept), file_(memfd_create("peep-output", MFD_CLOEXEC)) {
  if (!file_ || fcntl(descriptor(), F_SETFL, O_APPEND) != 0) stats::throw_errno("cannot keep " + what_);
}

void CapturedOutput::trim() const {
  const off_t excess = lseek(descriptor(), 0, SEEK_END) - most_kept_;
  if (excess > 0) fallocate(descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, excess);
}

std::string CapturedOutput::take() {
  const off_t size = lseek(descriptor(), 0, SEEK_END);
  std::string text(std::clamp<off_t>(size, 0, most_kept_), '\0');
  if (pread(descriptor(), text.data(), text.size(), size - std::ssize(text)) < 0 || ftruncate(descriptor(), 0) != 0) {
    stats::throw_errno("cannot read " + what_);
  }
  return text;
}

TemporaryFolder::TemporaryFolder(const fs::path& stem) : path_(stem.string() + ".XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) stats::throw_errno("cannot create " + path_);
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(fs::absolute(fs::temp_directory_path()) / "peep") {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace peep::tools
