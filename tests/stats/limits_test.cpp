#include "stats/plumbing/limits.h"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.h"

namespace peep::stats {
namespace {

TEST_CASE("a process outside any control group has no limits") {
  const testing::TempFolder root;
  CHECK(group_memory(root.path()).limit_bytes == UINT64_MAX);
  CHECK(group_processors(root.path()) == std::nullopt);
}

TEST_CASE("of nested groups of version 2, the tightest sets each limit") {
  const testing::TempFolder root;
  root.write("proc/self/cgroup", "0::/pod/app:1\n");
  root.write("proc/self/mountinfo",
             "20 1 0:5 / /proc rw - proc proc rw\n"
             "30 1 0:9 / /my\\040groups rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  root.write("my groups/pod/app:1/memory.max", "max\n");
  root.write("my groups/pod/app:1/cpu.max", "max 100000\n");
  CHECK(group_memory(root.path()).limit_bytes == UINT64_MAX);
  CHECK(group_processors(root.path()) == std::nullopt);

  root.write("my groups/pod/memory.max", "5000\n");
  root.write("my groups/pod/cpu.max", "250000 100000\n");
  CHECK(group_memory(root.path()).limit_bytes == 5000);
  CHECK(group_processors(root.path()) == 3);

  root.write("my groups/pod/app:1/memory.max", "7000\n");
  root.write("my groups/pod/app:1/cpu.max", "20000 10000\n");
  CHECK(group_memory(root.path()).limit_bytes == 5000);
  CHECK(group_processors(root.path()) == 2);
}

TEST_CASE("groups of version 1 are found below the part of the tree that is mounted") {
  const testing::TempFolder root;
  root.write("proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/abc/job\n2:cpuacct,cpu:/docker/abc/job\n0::/\n");
  root.write("proc/self/mountinfo",
             "31 1 0:1 / /g/cpuset rw - cgroup cgroup rw,cpuset\n"
             "32 1 0:2 /docker/ab /other rw - cgroup cgroup rw,memory\n"
             "33 1 0:2 /docker/abc /g/memory rw - cgroup cgroup rw,memory\n"
             "34 1 0:3 /docker/abc /g/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
             "35 1 0:4 / /g/unified rw - cgroup2 cgroup2 rw\n");
  root.write("other/memory.limit_in_bytes", "1\n");
  root.write("g/memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("g/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  root.write("g/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  CHECK(group_memory(root.path()).limit_bytes == UINT64_MAX);
  CHECK(group_processors(root.path()) == std::nullopt);

  root.write("g/memory/job/memory.limit_in_bytes", "8000\n");
  root.write("g/cpu,cpuacct/job/cpu.cfs_quota_us", "1000\n");
  root.write("g/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  CHECK(group_memory(root.path()).limit_bytes == 8000);
  CHECK(group_processors(root.path()) == 1);

  root.write("g/memory/memory.stat", "cache 0\nhierarchical_memory_limit 6000\n");
  CHECK(group_memory(root.path()).limit_bytes == 6000);
}

}  // namespace
}  // namespace peep::stats
