#include "stats/suite/protocol.h"

#include <arpa/inet.h>

#include <cstring>

namespace peep::stats::suite {

std::string pack_fields(const std::vector<std::string>& fields) {
  std::string bytes;
  for (const std::string& field : fields) {
    const uint32_t length = htonl(field.size());
    bytes.append(bytes_of(&length)).append(field);
  }
  return bytes;
}

std::vector<std::string> unpack_fields(std::string_view bytes) {
  std::vector<std::string> fields;
  for (uint32_t length = 0; bytes.size() >= sizeof length;) {
    std::memcpy(&length, bytes.data(), sizeof length);
    bytes.remove_prefix(sizeof length);
    bytes.remove_prefix(fields.emplace_back(bytes.substr(0, ntohl(length))).size());
  }
  return fields;
}

}  // namespace peep::stats::suite
