// Files and environment variables that last for one test.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include "stats/plumbing/descriptor.h"

namespace peep::testing {

inline std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

class TempFolder {
 public:
  TempFolder() {
    if (mkdtemp(path_.data()) == nullptr) stats::throw_errno("cannot create " + path_);
  }
  TempFolder(const TempFolder&) = delete;
  ~TempFolder() { std::filesystem::remove_all(path_); }

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  size_t entry_count() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

  // Creates the file and its folders, and returns its path.
  std::string write(const std::string& name, const std::string& content) const {
    std::string file = *this / name;
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
  }

  std::string write_script(const std::string& name, const std::string& body) const {
    std::string file = write(name, "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    return file;
  }

 private:
  std::string path_ = "/tmp/peep-test-XXXXXX";  // Short, because sockets are made inside.
};

class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* previous = std::getenv(name)) previous_ = previous;
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ~ScopedVariable() { previous_ ? setenv(name_, previous_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> previous_;
};

// Returns what `action`, and any process that it starts, writes to descriptor 2.
template <class Action>
std::string capture_stderr(Action action) {
  const TempFolder folder;
  const stats::Descriptor file(open((folder / "stderr").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  struct Restorer {
    stats::Descriptor original{fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)};
    ~Restorer() { dup2(original.get(), STDERR_FILENO); }
  } restorer;
  dup2(file.get(), STDERR_FILENO);
  action();
  return read_file(folder / "stderr");
}

}  // namespace peep::testing
