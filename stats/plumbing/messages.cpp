#include "stats/plumbing/messages.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace peep::stats {
namespace {

struct MessageHeader {
  uint32_t topic;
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

void send_numbered(int socket, uint32_t topic, std::string_view bytes) {
  const MessageHeader header{topic, static_cast<uint32_t>(bytes.size())};
  const std::string whole = std::string(bytes_of(&header)).append(bytes);
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count < 0) return;
    rest.remove_prefix(count);
  }
}

std::optional<MessageOn<uint32_t>> receive_numbered(int socket) {
  MessageHeader header{};
  if (!receive_exactly(socket, &header, sizeof header)) return std::nullopt;
  MessageOn<uint32_t> message{header.topic, std::string(header.size, '\0')};
  if (!receive_exactly(socket, message.bytes.data(), header.size)) return std::nullopt;
  return message;
}

}  // namespace peep::stats
