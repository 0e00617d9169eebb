#include "stats/page/page.h"

#include <sys/stat.h>
#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "stats/page/page_writer.h"
#include "tests/support/sandbox.h"

namespace peep::stats {
namespace {

using Catch::Contains;

class PageFolder {
 protected:
  std::string page_of(pid_t pid) const { return folder_ / UserFolder::page_name(pid); }

  testing::TempFolder folder_;
  testing::ScopedVariable peep_dir_{"PEEP_DIR", folder_.path()};
};

PagePost post_filled_with(int64_t number) {
  PagePost post;
  post.statistics.counters.values.fill(number);
  post.statistics.user_counters.fill(number);
  return post;
}

// It does nothing but post, so a signal nearly always finds it in the middle of one.
pid_t fork_busy_writer() {
  const pid_t child = fork();
  if (child != 0) return child;
  alarm(60);
  const auto page = PageWriter::open("Busy", {});
  raise(SIGSTOP);
  for (int64_t number = 1;; ++number) page->post(post_filled_with(number));
}

bool is_whole_post(const Snapshot& snapshot) {
  Statistics expected = post_filled_with(snapshot.counters[Tag::gc_time]).statistics;
  expected.counters[Tag::wall_time] = snapshot.counters[Tag::wall_time];
  return snapshot.counters == expected.counters && snapshot.user_counters == expected.user_counters;
}

TEST_CASE_METHOD(PageFolder, "a page is whole wherever its writer is stopped or killed") {
  const pid_t writer = fork_busy_writer();
  REQUIRE(waitpid(writer, nullptr, WUNTRACED) == writer);
  const PageReader reader(writer);
  CHECK(reader.read().command == "Busy");
  int torn = 0;
  for (int round = 0; round < 40; ++round) {
    const int64_t last = reader.read().user_counters[0];
    kill(writer, SIGCONT);
    while (reader.read().user_counters[0] == last) torn += !is_whole_post(reader.read());
    kill(writer, SIGSTOP);
    waitpid(writer, nullptr, WUNTRACED);
    torn += !is_whole_post(reader.read());
  }
  CHECK(torn == 0);
  CHECK(reader.is_running());
  CHECK(running_vms() == std::vector{writer});

  kill(writer, SIGKILL);
  siginfo_t ending{};
  waitid(P_PID, writer, &ending, WEXITED | WNOWAIT);
  CHECK_FALSE(reader.is_running());
  CHECK(is_whole_post(reader.read()));
  // A zombie still has the pid.
  CHECK_THROWS_WITH(PageReader(writer), Contains("stale file"));
  waitpid(writer, nullptr, 0);
  CHECK(running_vms().empty());
  CHECK(folder_.entry_count() == 0);
}

TEST_CASE_METHOD(PageFolder, "a reader charges the kernel's CPU time to the phase that is under way", "[own-stat]") {
  while (CpuTime::of_this_process().user < 30'000'000) {
  }
  PagePost post;
  const auto page = PageWriter::open("", post);
  const PageReader reader(getpid());
  CHECK(reader.read().time_non_gc_user >= 20'000'000);
  CHECK(reader.read().time_gc_user == 0);
  post.is_collecting = 1;
  post.statistics.time_non_gc_user = 1000;
  page->post(post);
  CHECK(reader.read().time_non_gc_user == 1000);
  CHECK(reader.read().time_gc_user >= 10'000'000);
}

TEST_CASE_METHOD(PageFolder, "a page left by an earlier owner of the pid is recognised and replaced", "[own-stat]") {
  CHECK_THROWS_WITH(PageReader(getpid()), Contains("not a Peep VM"));
  PageWriter::open("Earlier", {});
  CHECK_THROWS_WITH(PageReader(getpid()), Contains("reused"));
  const auto page = PageWriter::open("Later", {});
  CHECK(PageReader(getpid()).read().command == "Later");
  page->remove_file();
  CHECK(folder_.entry_count() == 0);
}

TEST_CASE_METHOD(PageFolder, "a file that is not a page of this version is refused by name") {
  const auto page = PageWriter::open("", {});
  const std::string path = page_of(getpid());
  const auto overwrite = [&](off_t offset, std::string_view bytes) {
    REQUIRE(pwrite(Descriptor(open(path.c_str(), O_WRONLY)).get(), bytes.data(), bytes.size(), offset) > 0);
  };
  std::string expected;
  SECTION("newer") {
    overwrite(8, "\2");
    expected = "has version 2, and this Peep reads version 1";
  }
  SECTION("something else") {
    overwrite(0, "#!");
    expected = "is not a statistics page";
  }
  SECTION("cut short") {
    REQUIRE(truncate(path.c_str(), 100) == 0);
    expected = "incomplete";
  }
  SECTION("a link") {
    std::filesystem::rename(path, folder_ / "moved");
    std::filesystem::create_symlink("moved", path);
    expected = "symbolic link";
  }
  SECTION("a pipe") {
    page->remove_file();
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
    expected = "not a regular file";
  }
  CHECK_THROWS_WITH(PageReader(getpid()), Contains(expected));
}

TEST_CASE_METHOD(PageFolder, "a page is never written through a symbolic link") {
  const std::string target = folder_.write("precious", "text");
  std::filesystem::create_symlink(target, page_of(getpid()));
  CHECK(PageWriter::open("", {}) == nullptr);
  CHECK(testing::read_file(target) == "text");
}

}  // namespace
}  // namespace peep::stats
