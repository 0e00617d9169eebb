#include "vm/instruments/suite/hashes.h"

#include <unordered_map>

#include "stats/plumbing/split_mix.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"
#include "vm/instruments/suite/tally.h"
#include "vm/instruments/suite/text_hash.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::suite {
namespace {

struct Draws {
  uint64_t own = 0, others = 0;
};
using DrawsByName = std::unordered_map<uint64_t, Draws>;

uint64_t hash_of_name(const Class& cls) { return hash_of_text(stats::without_serial_numbers(stable_name(cls))); }

// A class and an enum's constant may be hashed first by anyone, so they go by what they are. Any other object goes by
// its class, and by how many of that class the same party has hashed.
uint64_t identity_of(Object* object) {
  const uint64_t name = hash_of_name(object->cls());
  if (class_class.is(object->cls())) return name ^ hash_of_name(class_of_mirror(object));
  if (const std::optional<int32_t> ordinal = landmarks::enum_ordinal(object)) return name + *ordinal;
  const Place& place = place_of(current_place());
  Draws& draws = lasting<DrawsByName>()[name];
  return place.stack != kNoStack && !place.is_linkage() && is_counting() ? name + ++draws.own : name - ++draws.others;
}

void choose_hash(Object* object, uint32_t& hash) {
  const uint64_t mixed = stats::scramble(identity_of(object) ^ stats::scramble(options().peep.seed.value()));
  hash = 1 + mixed % Object::kHashMask;
}

}  // namespace

void isolate_hashes() {
  events::hashing.listen(choose_hash);
  // A literal is also the name of some method, which reflection or linking may or may not have hashed.
  events::interned.listen(landmarks::fill_in_hash);
}

}  // namespace peep::vm::suite
