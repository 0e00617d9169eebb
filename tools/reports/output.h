#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "stats/plumbing/output_file.h"

struct z_stream_s;

namespace peep::tools::reports {

// A buffered file, or standard output if the path is empty. The file keeps what it had until close() succeeds. Each
// operation throws std::runtime_error if it fails.
class Output {
 public:
  explicit Output(const std::string& path, bool gzip = false);

  void write(std::string_view bytes);
  void close();

 private:
  struct EndCompression {
    void operator()(z_stream_s* stream) const;
  };

  void flush(bool is_last);
  void deliver(std::string_view bytes);

  std::optional<stats::OutputFile> file_;
  std::unique_ptr<z_stream_s, EndCompression> compressor_;
  std::string buffer_;
};

}  // namespace peep::tools::reports
