#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "stats/counters/counters.h"
#include "stats/counters/sample_board.h"
#include "stats/publishing/report_file.h"

namespace peep::stats {

class StreamWriter;

struct PublisherOptions {
  bool print_table = false;
  std::string report_path;         // Empty for no report.
  std::string stream_destination;  // Empty for no stream.
  int interval_ms = 1000;
};

// Takes the VM's samples and turns them into the stream, the table and the report. Called by one thread at a time.
// It sets wall_time itself.
class Publisher {
 public:
  // Opens the stream and checks that the report can be written. Throws std::runtime_error with a message for the user.
  explicit Publisher(const PublisherOptions& options, const Sample& first);
  ~Publisher();

  // Only a copy: cheap enough for every time slice. With an idle clock, readers count all time until the next publish
  // as waiting, so publish on waking.
  void publish(const Sample& sample, SampleClock clock = {}) { board_.post(sample, clock); }

  // Sends the last frame, prints the table and writes the report, all from one sample. Returns false, having said why
  // on standard error, if the report cannot be written. Later calls do nothing. `more_members` is as for
  // ReportFile::write.
  bool finish(const Sample& last, std::string_view more_members = {});

 private:
  SampleBoard board_;
  bool print_table_;
  bool finished_ = false;
  std::optional<ReportFile> report_;
  std::unique_ptr<StreamWriter> stream_;
};

}  // namespace peep::stats
