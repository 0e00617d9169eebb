#include "stats/plumbing/spare_memory.h"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.h"

namespace peep::stats {
namespace {

TEST_CASE("the spare memory is the least of the machine's and of each control group's") {
  const testing::TempFolder root;
  const auto spare = [&] { return spare_memory_bytes(root.path()); };
  CHECK(spare() == UINT64_MAX);
  root.write("proc/meminfo", "MemTotal:  900 kB\nMemFree:   1 kB\nMemAvailable:      100 kB\nBuffers: 2 kB\n");
  CHECK(spare() == 102400);

  SECTION("version 2") {
    root.write("proc/self/cgroup", "0::/slice/job\n");
    root.write("sys/fs/cgroup/slice/job/memory.max", "max\n");
    CHECK(spare() == 102400);
    root.write("sys/fs/cgroup/slice/memory.max", "9000\n");
    root.write("sys/fs/cgroup/slice/memory.stat", "anon 2000\nfile 6000\ninactive_anon 5\n");
    CHECK(spare() == 7000);
  }
  SECTION("version 1, in a container that sees only its own group") {
    root.write("proc/self/cgroup", "5:devices:/\n4:memory:/docker/abc\n0::/\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n");
    root.write("sys/fs/cgroup/memory/memory.stat", "cache 1\nrss 2\ntotal_cache 3\ntotal_rss 9500\n");
    CHECK(spare() == 0);
  }
}

TEST_CASE("a reply that would outgrow the memory is refused") {
  constexpr uint64_t kPebibyte = uint64_t{1} << 50;
  CHECK_NOTHROW(check_reply_growth(0, 1000));
  CHECK_THROWS_WITH(check_reply_growth(kPebibyte - 1, kPebibyte), Catch::Contains("takes about 3.0 PiB"));
}

}  // namespace
}  // namespace peep::stats
