#include "tools/reports/output.h"

#include <unistd.h>
#include <zlib.h>

#include <utility>

#include "stats/descriptor.h"
#include "stats/text.h"

namespace peep::tools::reports {

Output::Output(const std::string& path, bool gzip)
    : failure_("cannot write " + (path.empty() ? "the output" : stats::escape_for_terminal(path))) {
  const char* mode = gzip ? "w" : "wT";  // With T, zlib writes the bytes as they are.
  file_ = path.empty() ? gzdopen(dup(STDOUT_FILENO), mode) : gzopen(path.c_str(), mode);
  if (file_ == nullptr) stats::throw_errno(failure_);
}

Output::~Output() {
  if (file_ != nullptr) gzclose_w(file_);
}

void Output::write(std::string_view bytes) {
  if (gzfwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) stats::throw_errno(failure_);
}

void Output::close() {
  if (gzclose_w(std::exchange(file_, nullptr)) != Z_OK) stats::throw_errno(failure_);
}

}  // namespace peep::tools::reports
