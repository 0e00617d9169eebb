#include "gc/reservation.h"

#include <unistd.h>

#include <catch2/catch.hpp>
#include <fstream>

#include "tests/gc/mock_vm.h"

namespace peep::gc::test {
namespace {

size_t mapped_bytes() {
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * static_cast<size_t>(getpagesize());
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
