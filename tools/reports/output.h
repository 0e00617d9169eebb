#pragma once

#include <string>
#include <string_view>

struct gzFile_s;

namespace peep::tools::reports {

// A buffered file, or standard output if the path is empty. Each operation throws std::runtime_error if it fails.
class Output {
 public:
  explicit Output(const std::string& path, bool gzip = false);
  Output(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  void close();

 private:
  std::string failure_;
  gzFile_s* file_;
};

}  // namespace peep::tools::reports
