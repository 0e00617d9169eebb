#include "vm/inspect/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "stats/text.h"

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
  static spdlog::logger& logger = *[] {
    auto* made = new spdlog::logger("peep", std::make_shared<spdlog::sinks::stderr_sink_st>());
    made->set_pattern("[%T.%e] %v");
    return made;
  }();
  logger.info("[{}] {}", kTopics[static_cast<size_t>(topic)], stats::escape_for_terminal(message));
}

}  // namespace peep::vm
