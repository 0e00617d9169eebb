#include "tools/plumbing/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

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

TemporaryFolder::TemporaryFolder(const fs::path& stem) : path_(stem.string() + ".XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) stats::throw_errno("cannot create " + path_);
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(fs::absolute(fs::temp_directory_path()) / "peep") {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace peep::tools
