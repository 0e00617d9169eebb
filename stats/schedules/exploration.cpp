#include "stats/schedules/exploration.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace peep::stats {
namespace {

struct MessageHeader {
  Topic topic;
  uint32_t size;
};

bool receive_exactly(int socket, void* buffer, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket, static_cast<char*>(buffer) + done, size - done));
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

}  // namespace

void send_message(int socket, Topic topic, std::string_view bytes) {
  const MessageHeader header{topic, static_cast<uint32_t>(bytes.size())};
  const std::string whole = std::string(bytes_of(&header)).append(bytes);
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count < 0) return;
    rest.remove_prefix(count);
  }
}

std::optional<Message> receive_message(int socket) {
  MessageHeader header{};
  if (!receive_exactly(socket, &header, sizeof header)) return std::nullopt;
  Message message{header.topic, std::string(header.size, '\0')};
  if (!receive_exactly(socket, message.bytes.data(), header.size)) return std::nullopt;
  return message;
}

}  // namespace peep::stats
