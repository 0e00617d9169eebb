// Failures are thrown as std::system_error.
#pragma once

#include <filesystem>
#include <string>

#include "stats/plumbing/descriptor.h"

namespace peep::tools {

std::string read_file(const std::filesystem::path& path);

// Both ends are closed by an exec.
struct Pipe {
  // `failure` starts the message if there is no pipe to be had.
  explicit Pipe(const std::string& failure);

  stats::Descriptor reading, writing;
};

// A file in memory, to which child processes append what they write.
class CapturedOutput {
 public:
  // `what` names it in a failure's message.
  CapturedOutput(std::string what, off_t most_kept);

  int descriptor() const { return file_.get(); }
  // Frees all but that end. Call it often, since a child can write without pause.
  void trim() const;
  // Returns the end of what has been written, and empties the file.
  std::string take();

 private:
  std::string what_;
  off_t most_kept_;
  stats::Descriptor file_;
};

// A new private folder, which is removed with its contents at the end of the scope.
class TemporaryFolder {
 public:
  // Its path is `stem`, a dot and six random characters.
  explicit TemporaryFolder(const std::filesystem::path& stem);
  // In the system's folder for temporary files.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace peep::tools
