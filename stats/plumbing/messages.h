// Messages between a tool and a VM that it has started. Both come from one build, so structs travel as their bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace peep::stats {

template <class Topic>
struct MessageOn {
  Topic topic;
  std::string bytes;

  template <class T>
  std::vector<T> list() const {
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
  }
  template <class T>
  T value() const {
    return list<T>().at(0);
  }
};

template <class T>
std::string_view bytes_of(const T* items, size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

template <class T>
std::string_view bytes_of(const std::vector<T>& items) {
  return bytes_of(items.data(), items.size());
}

// Both block. A peer that has gone shows at the next receive, which then returns nothing.
void send_numbered(int socket, uint32_t topic, std::string_view bytes);
std::optional<MessageOn<uint32_t>> receive_numbered(int socket);

template <class Topic>
void send_message(int socket, Topic topic, std::string_view bytes = {}) {
  send_numbered(socket, static_cast<uint32_t>(topic), bytes);
}

template <class Topic>
std::optional<MessageOn<Topic>> receive_message(int socket) {
  std::optional<MessageOn<uint32_t>> message = receive_numbered(socket);
  if (!message) return std::nullopt;
  return MessageOn<Topic>{static_cast<Topic>(message->topic), std::move(message->bytes)};
}

}  // namespace peep::stats
