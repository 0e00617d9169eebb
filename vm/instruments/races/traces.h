// Where an access is made, and on whose behalf. A frame's callers are worked out when an access first needs them, and
// are kept beside the frame, so an access costs the same at any depth.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "vm/instruments/profiles/site_table.h"
#include "vm/instruments/races/pool.h"
#include "vm/jdk/common/memory_model.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm::races {

using landmarks::Mode;

using SiteId = uint32_t;     // an instruction, with the inlined calls that it is in
using CallersId = uint32_t;  // the sites that lead to a frame

// Whose business the plain accesses of a method are.
enum class Behalf : uint8_t {
  library,
  lock_free,  // see landmarks::Sharing
  skipped,    // the user's, but out of focus
  program,
};

// What follows from a stack.
struct Stance {
  // Linkage takes the JDK's locks, which would order threads by accident and hide races. So nothing in it counts, but
  // for the program's initialisers, and for how the program's loaders and agents synchronise. The queues and timers of
  // virtual threads are taken for linkage too.
  enum class Work : uint8_t { program, linkage, guest };

  Work work = Work::program;
  Behalf behalf = Behalf::library;
  bool is_in_unsafe = false;
  Mode mode{};        // of the outermost of those calls
  uint32_t line = 0;  // stands for the user's innermost, in any method

  bool operator==(const Stance&) const = default;
};

struct Callers {
  CallersId outer = 0;
  SiteId site = 0;
  Stance stance{};
  bool is_folded = false;  // it stands for a recursion through its site
};

Behalf behalf_of_user(const Class& cls);

SiteId site_in(const Code& code, uint8_t scope, uint16_t bci);
Stance stance_at(SiteId site, CallersId callers);
// As a Java stack trace.
std::string format_trace(SiteId site, CallersId callers);

// The part of a stance that most accesses need, for less.
struct Concern {
  Stance::Work work;
  Behalf behalf;
};
Concern concern_at(SiteId site, CallersId callers);

// What a call has led to. The table may forget, since equal callers need not have one number.
struct KnownCallers {
  const void* pc;
  uint64_t key;
  CallersId callers;
};
constexpr unsigned kKnownCallersBits = 15;

#pragma GCC visibility push(hidden)
inline std::array<KnownCallers, 1 << kKnownCallersBits> known_callers;
// For the running thread's frames, by their index. Only a noted frame's entry is good.
inline std::vector<CallersId>* frame_callers = nullptr;
#pragma GCC visibility pop

inline uint64_t key_of_call(CallersId outer, bool is_linkage) {
  return site_generation | outer << 1 | (is_linkage ? 1 : 0);
}
inline KnownCallers& known_callers_at(const void* pc, uint64_t key) {
  return known_callers[(reinterpret_cast<uint64_t>(pc) + (key << 24)) * 0x9E3779B97F4A7C15 >> (64 - kKnownCallersBits)];
}

// For a handler, in a frame of translated code. Returns false if it would take more than a look-up.
[[gnu::always_inline]] inline bool try_to_note(Slot* fp) {
  const Stack& stack = current_thread->stack;
  const CallTail& tail = CallTail::before(frame_return_address(fp));
  const Slot* caller = advance_bytes(fp, -ptrdiff_t{tail.frame_offset});
  const size_t index = stack.index_of(fp);
  if (!is_noted(caller, Notes::elsewhere) || !stack.linkage_frames.empty() || index >= frame_callers->size())
    return false;
  const uint64_t key = key_of_call((*frame_callers)[stack.index_of(caller)], false);
  const KnownCallers& known = known_callers_at(&tail, key);
  if (known.pc != &tail || known.key != key) return false;
  (*frame_callers)[index] = known.callers;
  mark_as_noted(fp, Notes::elsewhere);
  return true;
}

CallersId note_callers();

inline CallersId running_callers() {
  const Stack& stack = current_thread->stack;
  return is_noted(stack.fp, Notes::elsewhere) ? (*frame_callers)[stack.index_of(stack.fp)] : note_callers();
}

// Whether the running thread's locks and volatile fields count: see Stance::Work.
bool is_synchronizing();

void follow_frames();

// For a sweep. Ending it drops the notes of all frames.
Pool<Callers>& callers_pool();
void mark_callers(CallersId callers);
void sweep_callers();

}  // namespace peep::vm::races
