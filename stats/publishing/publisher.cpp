#include "stats/publishing/publisher.h"

#include <unistd.h>

#include <stdexcept>
#include <utility>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/descriptor.h"
#include "stats/stream/stream_writer.h"

namespace peep::stats {

Publisher::Publisher(const PublisherOptions& options, const Sample& first) : print_table_(options.print_table) {
  if (options.interval_ms < 1) throw std::runtime_error("the stream's interval must be at least 1 ms");
  board_.post(first);
  if (!options.report_path.empty()) report_.emplace(options.report_path);
  if (!options.stream_destination.empty()) {
    stream_ = std::make_unique<StreamWriter>(board_, options.stream_destination,
                                             std::chrono::milliseconds(options.interval_ms));
  }
}

Publisher::~Publisher() = default;

bool Publisher::finish(const Sample& last, std::string_view more_members) {
  if (std::exchange(finished_, true)) return true;
  board_.post(last);
  const Sample reported = stream_ ? stream_->finish() : board_.read();
  if (print_table_) write_all(STDERR_FILENO, "peep: counters at exit\n" + format_table(reported));
  bool is_written = true;
  try {
    if (report_) report_->write(reported, more_members);
  } catch (const std::runtime_error& error) {
    print_message(error.what());
    is_written = false;
  }
  report_.reset();  // The process may go on, and the path is now free for another.
  return is_written;
}

}  // namespace peep::stats
