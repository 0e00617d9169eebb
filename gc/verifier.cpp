#include "gc/verifier.h"

#include <array>
#include <charconv>
#include <cstring>
#include <stdexcept>
#include <string>

namespace peep::gc {
namespace {

std::string hex(uint64_t value) {
  std::array<char, 16> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), value, 16).ptr);
}

std::string hex(const void* address) { return hex(reinterpret_cast<uintptr_t>(address)); }

std::string describe(Ref object) {
  uint64_t header = 0;
  std::memcpy(&header, address_of(object), sizeof header);
  return "the object at " + hex(address_of(object)) + " (header " + hex(header) + ")";
}

[[noreturn]] void fail(const std::string& fault) { throw std::runtime_error("heap verification failed: " + fault); }

}  // namespace

void Verifier::forget_objects(Ref from) {
  is_start_.resize(index_of(from));
  is_start_.resize(index_of(Space::top()), false);
}

Ref Verifier::add_object(Ref object, size_t bytes) {
  if (bytes == 0 || bytes % kObjectAlignment != 0 || bytes > bytes_between(object, Space::top())) {
    fail(describe(object) + " has an impossible size, " + std::to_string(bytes) + " bytes");
  }
  const Ref end = advance(object, bytes);
  if (object < space_.first_young()) {
    if (end > space_.first_young()) {
      fail_object(object, "straddles the end of the old generation");
    }
    for (size_t card = card_from(object); card < card_from(end); ++card) {
      if (starts_[card] != object) {
        fail_object(object, "is not on record as covering its cards");
      }
    }
  }
  is_start_[index_of(object)] = true;
  return end;
}

void Verifier::fail_object(Ref object, const char* fault) { fail(describe(object) + " " + fault); }

void Verifier::fail_slot(Ref object, const Ref* slot, const char* fault) {
  const ptrdiff_t offset = reinterpret_cast<const std::byte*>(slot) - address_of(object);
  fail("the slot at offset " + std::to_string(offset) + " of " + describe(object) + " points at " +
       hex(address_of(*slot)) + ", " + fault);
}

void Verifier::fail_root(const Ref* slot) {
  fail("the root at " + hex(slot) + " points at " + hex(address_of(*slot)) + ", which is not the start of an object");
}

}  // namespace peep::gc
