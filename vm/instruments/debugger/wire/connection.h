// The socket to one debugger at a time.
#pragma once

#include <optional>
#include <string>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/debugger/wire/packets.h"
#include "vm/instruments/debugger/wire/transport.h"

namespace peep::vm::debugger {

// Renumbers it, so that the program's own descriptors get the numbers that they would have with no debugger.
stats::Descriptor out_of_the_way(stats::Descriptor descriptor);

class Connection {
 public:
  static constexpr size_t kMostPacketBytes = size_t{64} << 20;
  static constexpr int kSecondsToRead = 30;

  // Listens and says so, or connects. Throws std::runtime_error.
  explicit Connection(Transport given);

  const Transport transport;

  // Readable when `receive` has work.
  int descriptor() const { return epoll_.get(); }
  // Blocks until a debugger has shaken hands. Throws std::runtime_error if none can, or the timeout has passed.
  void await_debugger();

  // Takes what has arrived, and never blocks.
  void receive();
  bool is_attached() const { return has_shaken_hands_; }
  std::optional<Packet> take_command();
  // It has hung up, sent what is no packet, or read nothing for kSecondsToRead. Only `hang_up` is left to do.
  bool is_broken() const { return is_broken_; }

  void reply(uint32_t packet_id, const Reply& reply);
  // They go with the next reply, or at `flush`. A program's start makes thousands.
  void add_events(std::string_view composite);
  void flush() { send(std::exchange(unsent_, {})); }
  // A server then listens for the next.
  void hang_up();
  void stop_listening() { listener_ = {}; }

 private:
  void watch(const stats::Descriptor& socket) const;
  void adopt(stats::Descriptor socket);
  void announce() const;
  void shake_hands();
  void send(std::string_view bytes);

  stats::Descriptor epoll_, listener_, peer_;
  std::string received_, unsent_;
  size_t taken_ = 0;
  uint32_t events_sent_ = 0;
  bool has_shaken_hands_ = false, is_broken_ = false;
};

}  // namespace peep::vm::debugger
