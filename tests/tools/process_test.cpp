#include "tools/plumbing/process.h"

#include <catch2/catch.hpp>
#include <csignal>

#include "tests/support/sandbox.h"
#include "tools/bench/timed_run.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools {
namespace {

TEST_CASE("a program that cannot be started is a failure, with its cause") {
  CHECK_THROWS_WITH(ChildProcess({"/no/such"}, {}), "cannot run /no/such: No such file or directory");
  CHECK_THROWS_WITH(ChildProcess({"true"}, {.folder = "/dev/null"}), "cannot run true: Not a directory");
}

TEST_CASE("a child does not outlive its owner") {
  const pid_t pid = ChildProcess({"sleep", "1000"}, {}).pid();
  CHECK(kill(pid, 0) != 0);
}

TEST_CASE("a child gets only the descriptors that are kept open for it") {
  const Pipe pipe("no pipe");
  const Command has_it = {"test", "-e", "/proc/self/fd/" + std::to_string(pipe.writing.get())};
  CHECK(ChildProcess(has_it, {}).wait().shell_status() == 1);
  CHECK(ChildProcess(has_it, {.kept_open = {pipe.writing.get()}}).wait().shell_status() == 0);
}

TEST_CASE("only a child with this process's environment sees JDK_ALTERNATE_VM") {
  const testing::ScopedVariable alternate("JDK_ALTERNATE_VM", "peep");
  const testing::ScopedVariable replaced("REPLACED", "old");
  CHECK(run_process({"printenv", "JDK_ALTERNATE_VM", "REPLACED"}, {"REPLACED=new"}).output == "new\n");
  CHECK(bench::timed_run({"printenv", "JDK_ALTERNATE_VM", "LC_ALL"}).out == "C.UTF-8\n");
  CHECK(ChildProcess({"sh", "-c", "test $JDK_ALTERNATE_VM = peep"}, {}).wait().shell_status() == 0);
}

TEST_CASE("a timed run has its own folder and streams, and a limit") {
  const bench::TimedRun run = bench::timed_run({"sh", "-c", "cat; pwd -P; echo late >&2; exec sleep 1000"}, "/", 1);
  CHECK(run.status == 128 + SIGALRM);
  CHECK(run.out == "/\n");
  CHECK(run.err == "late\n");
  CHECK(run.millis >= 1000);
  CHECK(run.peak_mib > 0);
}

}  // namespace
}  // namespace peep::tools
