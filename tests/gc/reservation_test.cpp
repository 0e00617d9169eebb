#include "gc/reservation.h"

#include <catch2/catch.hpp>
#include <fstream>
#include <string>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

// Not from statm, which under an emulator counts the emulator's own memory too.
size_t mapped_bytes() {
  size_t bytes = 0;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    bytes += std::stoull(line.substr(line.find('-') + 1), nullptr, 16) - std::stoull(line, nullptr, 16);
  }
  return bytes;
}

TEST_CASE("The stated reservation is what a heap maps, to within 3 MiB") {
  const size_t max_bytes = GENERATE(size_t{1}, 64, 1000) * kMiB;
  const size_t before = mapped_bytes();
  const MockVm vm({.max_bytes = max_bytes});
  const size_t mapped = mapped_bytes() - before;
  CHECK(mapped <= reservation_for(max_bytes));
  CHECK(mapped + 3 * kMiB > reservation_for(max_bytes));
}

TEST_CASE("The largest heap within a reservation fits it, and one MiB more does not") {
  const size_t reservation = GENERATE(size_t{20}, 777, 40000) * kMiB;
  CHECK(reservation_for(largest_heap_within(reservation)) <= reservation);
  CHECK(reservation_for(largest_heap_within(reservation) + kMiB) > reservation);
  CHECK(largest_heap_within(kMiB) == 0);
}

}  // namespace
}  // namespace peep::gc::test
