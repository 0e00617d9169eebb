#include "vm/runtime/process/log.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "stats/plumbing/text.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

// In the order of Topic.
constexpr std::string_view kTopics[] = {"gc", "class", "thread", "monitor", "exception", "translate", "jni"};

}  // namespace

void enable_logging(std::string_view topics) {
  std::istringstream names{std::string(topics)};
  for (std::string name; std::getline(names, name, ',');) {
    const auto* topic = std::ranges::find(kTopics, name);
    if (name == "all") {
      logged_topics = ~0U;
    } else if (topic != std::end(kTopics)) {
      logged_topics |= 1U << (topic - kTopics);
    } else {
      throw std::runtime_error(
          fmt::format("unknown log topic '{}': choose from {}, all", name, fmt::join(kTopics, ", ")));
    }
  }
}

void write_log(Topic topic, std::string_view message) {
  const int64_t nanos = measured_epoch_nanos();
  const std::string line =
      fmt::format("[{:%T}.{:03}] [{}] {}\n", fmt::localtime(nanos / kNanosPerSecond), nanos / kNanosPerMilli % 1000,
                  kTopics[static_cast<size_t>(topic)], stats::escape_for_terminal(message));
  std::fputs(line.c_str(), stderr);
}

}  // namespace peep::vm
