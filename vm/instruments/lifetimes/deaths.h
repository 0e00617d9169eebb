// When each object died, and not when a collection found that out. This is Hertz and others' Merlin: an object is
// stamped whenever it may lose a reference, and a dead object was alive for as long as any that refers to it.
//
// Stores stamp what they overwrite. Frames change too often for that, so they are looked at every few kilobytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "vm/instruments/heap/walk/fields.h"
#include "vm/instruments/lifetimes/shadow.h"

namespace peep::vm::lifetimes {

constexpr uint64_t kBytesBetweenLooks = 4096;

struct Life {
  Ref object;
  uint32_t row;   // of the allocation profile
  uint64_t born;  // the time just after
};

// When the running thread's frames are next due for a look.
[[gnu::visibility("hidden")]] inline uint64_t next_look = 0;
// The next comes no later than `latest`.
void look_at_frames(uint64_t latest);
// For a thread that has not run for a while, and may now drop what it has held meanwhile.
void resume_looks();

// Makes the stamps of the dead among these final. An object that was never stamped died too young to matter to others.
template <class IsDead>
void settle_deaths(std::span<const Life> lives, IsDead is_dead) {
  std::vector<std::pair<uint64_t, Ref>> stamped;
  stamped.reserve(lives.size());  // only what is used becomes resident
  for (const Life& life : lives) {
    const uint64_t held = cell_of(life.object).held;
    if (held == life.born || !is_dead(life.object)) continue;
    const Shape& shape = shapes[object_at(life.object)->class_id];
    const bool is_leaf =
        shape.kind == Shape::Kind::primitive_array || (shape.kind == Shape::Kind::instance && shape.reference_map == 0);
    if (!is_leaf) stamped.emplace_back(held, life.object);
  }
  // The latest first, so that no object is stamped twice.
  std::ranges::sort(stamped, std::greater(), &std::pair<uint64_t, Ref>::first);
  std::vector<Ref> waiting;
  for (const auto& source : stamped) {
    if (cell_of(source.second).held == source.first) waiting.push_back(source.second);
    while (!waiting.empty()) {
      const Ref holder = waiting.back();
      waiting.pop_back();
      for_each_held(holder, [&](Ref object) {
        if (cell_of(object).held >= source.first) return;
        cell_of(object).held = source.first;
        if (is_dead(object)) waiting.push_back(object);
      });
    }
  }
}

}  // namespace peep::vm::lifetimes
