// What an access of the running thread's means for the order of threads, and for its variable's history.
#pragma once

#include "vm/instruments/races/ordering.h"

namespace peep::vm::races {

struct Touch {
  SiteId site;
  CallersId callers;
  bool is_write;
  Mode mode{};
};

// What a plain touch has made of a word's cell in this epoch. That is how cells come to share, and it saves the checks.
struct Transition {
  uint64_t from, by, stamp;
  Cell to;

  // `byte` is where in the word it begins.
  static Transition of(Cell word, SiteId site, CallersId callers, bool is_write, size_t byte) {
    return {uint64_t{word} << 32 | callers, 8 * uint64_t{site} + 2 * byte + (is_write ? 1 : 0), running_stamp, word};
  }
  Transition& place_in_table() const;
  bool is_like(const Transition& other) const { return from == other.from && by == other.by && stamp == other.stamp; }
};
constexpr unsigned kTransitionBits = 11;
[[gnu::visibility("hidden")]] inline std::array<Transition, 1 << kTransitionBits> transitions;
inline Transition& Transition::place_in_table() const {
  return transitions[(from + (by << 15)) * 0x9E3779B97F4A7C15 >> (64 - kTransitionBits)];
}

// Sees the variables' values too. Every access then takes the slow path.
class Observer {
 public:
  // An instruction begins. It may throw, or not be of interest, and then the next two do not both follow.
  virtual void begin() = 0;
  // Its access is about to be made.
  virtual void before(const Variable& variable, const Touch& touch, Behalf behalf) = 0;
  // It is done, and it may change a read's result.
  virtual void after(Slot* result) = 0;
  // So many elements are about to be read or written at once.
  virtual void before_stretch(const Variable& first, size_t count, bool is_write) = 0;
  // Or all the fields of an object are, to be cloned.
  virtual void before_cloning(Object* object) = 0;

 protected:
  ~Observer() = default;
};
[[gnu::visibility("hidden")]] inline Observer* observer = nullptr;
[[gnu::visibility("hidden")]] inline bool keeps_histories = false;

// The stance is that of the touch, and is not linkage.
void access(Cell& word, const Variable& variable, const Touch& given, const Stance& stance);
// A shortcut for a plain one. Neither of these tells the observer.
void access_plainly(Cell& word, const Variable& variable, const Touch& touch);
void access_stretch(const Variable& first, size_t count, const Touch& touch);
// As of a volatile field.
void synchronize(Cell& word, const Variable& variable, bool is_write);

// Comes before the numbers of callers or cells are taken.
void tidy(bool is_after_collection = false);
[[gnu::visibility("hidden")]] inline uint32_t touches_until_tidy = 0;
inline void tidy_now_and_then() {
  if (touches_until_tidy-- == 0) tidy();
}
// A call can give way to other threads after its probe, and before it begins.
void repeat_postponed_probe();

}  // namespace peep::vm::races
