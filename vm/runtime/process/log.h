// --log: what the VM is doing, by topic, on standard error.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

namespace peep::vm {

enum class Topic : uint8_t { gc, class_, thread, monitor, exception, translate, jni };

inline uint32_t logged_topics = 0;

// Takes a comma-separated list. Throws std::runtime_error for an unknown topic.
void enable_logging(std::string_view topics);
void write_log(Topic topic, std::string_view message);

inline bool is_logged(Topic topic) { return (logged_topics >> static_cast<unsigned>(topic) & 1) != 0; }

}  // namespace peep::vm

// A macro, so that the arguments cost nothing while the topic is off.
#define PEEP_LOG(topic, ...)                                                     \
  do {                                                                           \
    if (::peep::vm::is_logged(::peep::vm::Topic::topic)) [[unlikely]]            \
      ::peep::vm::write_log(::peep::vm::Topic::topic, fmt::format(__VA_ARGS__)); \
  } while (false)
