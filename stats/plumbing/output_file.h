#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

struct OutputOptions {
  std::string what = {};         // For messages, if the path alone will not do: "cannot write WHAT: the cause".
  mode_t mode = 0666;            // Of a new file. One that is replaced keeps its own.
  bool waits_for_reader = true;  // Or else a FIFO that nobody reads is a failure.
};

// A file that is written whole or not at all: the path keeps what it had until finish() succeeds. A symbolic link
// stays, and its file is replaced. What cannot be replaced takes the bytes as they come: a device, a pipe, or a file
// that the process was given open, such as /dev/stdout. Failures are thrown as std::runtime_error.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path, const OutputOptions& options = {});
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  // Throws as the constructor would, but opens no pipe or device, since their readers would notice. Returns
  // the path that would be replaced, past any links, or an empty one if there is none.
  static std::string check(const std::string& path, const OutputOptions& options = {});

  // Not buffered.
  void write(std::string_view bytes);
  void finish();

 private:
  void open_draft(mode_t mode);
  template <class Create>
  bool name_draft(Create create);
  bool rename_draft();
  bool copy_draft() const;

  std::string failure_;
  std::string path_;  // Past any links. Empty if the bytes go straight to their destination.
  Descriptor file_;
  std::string draft_path_;  // Empty while the draft has no name.
};

void write_file(const std::string& path, std::string_view bytes, const OutputOptions& options = {});

}  // namespace peep::stats
