// The events that the debugger has asked for. They name things by id, so they hold in any copy of the VM, even one that
// has yet to load their classes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vm/instruments/debugger/wire/packets.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm::debugger {

// Where a thread stands, as far as stepping cares.
struct Place {
  uint32_t depth = 0;
  uint32_t linkages = 0;  // how many of its calls the VM has made in order to link an instruction
  Id method = 0;
  int32_t line = -1;
  bool awaits_handler = false;  // a deeper call has thrown since
};

struct StepOrigin {
  static StepOrigin read(Reader& in);
  void write(Writer& out) const;

  Place place{};
  std::vector<Id> methods{};  // on the stack
};

struct Stride {
  enum class Depth : uint8_t { into, over, out };

  Id thread;
  bool is_by_line;
  Depth depth;
  StepOrigin origin{};
};

struct EventRequest {
  struct Location {
    Id method;
    uint64_t bci;
    uint16_t version = 0;  // as on HotSpot, a redefinition of its class ends it
  };

  // The body of JDWP's command. Throws a Refusal.
  static EventRequest parse(std::string_view definition);

  bool admits_class(const Class& cls) const;

  std::string definition;
  int32_t id = 0;
  EventKind kind{};
  Policy policy{};
  std::optional<int32_t> count{};  // it is reported when this reaches 0, and never again

  std::vector<Id> threads{}, classes{}, instances{};
  std::vector<std::string> matching{}, excluded{};  // as patterns of internal names
  std::optional<Location> location{};
  std::optional<Stride> step{};
  Id exception_class = 0, field = 0;
  std::string field_name{};
  bool wants_caught = true, wants_uncaught = true;
  bool wants_virtual_threads = true;
};

constexpr size_t kMostRequests = 10'000, kMostRequestBytes = 1 << 16;
std::vector<EventRequest>& event_requests();

// For another copy of the VM, where they take the place of any that it has.
std::string packed_requests();
void unpack_requests(std::string_view packed);

}  // namespace peep::vm::debugger
