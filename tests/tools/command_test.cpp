#include <catch2/catch.hpp>

#include "stats/stream/frame_sink.h"
#include "tests/support/frames.h"
#include "tests/support/serving.h"
#include "tests/tools/installation.h"
#include "tools/launcher/jdk.h"

namespace peep::tools {
namespace {

using Catch::Contains;
using Catch::StartsWith;
using testing::frame_bytes;
using testing::numbered_sample;
using testing::ScopedVariable;

TEST_CASE_METHOD(Installation, "run becomes the launcher, with each option as -Xpeep") {
  const ScopedVariable java_home("JAVA_HOME", make_jdk("17.0.1", R"(printf '%s|' $PPID "$@"; exit 7)"));
  const Outcome outcome = call("peep", {"run",
                                        "--stats",
                                        "-Xmx64m",
                                        "--report",
                                        "a b.json",
                                        "--heap-stats",
                                        "--stream=unix:s",
                                        "--interval",
                                        "010",
                                        "--log",
                                        "gc,class",
                                        "--log",
                                        "jni",
                                        "--print-code",
                                        "Main.a",
                                        "--print-code=Main.b",
                                        "--warm-up",
                                        "1",
                                        "--gc-stress",
                                        "3",
                                        "--verify-heap",
                                        "-jar",
                                        "app.jar",
                                        "--stats",
                                        ""});
  CHECK(outcome.status == 7);
  CHECK(outcome.out == std::to_string(getpid()) + "|-XXaltjvm=" + folder_ / "lib/peep" +
                           "|-Xpeep:stats|-Xpeep:report=a b.json|-Xpeep:heap-stats|-Xpeep:stream=unix:s"
                           "|-Xpeep:interval=10|-Xpeep:log=gc,class,jni|-Xpeep:print-code=Main.a,Main.b"
                           "|-Xpeep:warm-up=1|-Xpeep:gc-stress=3|-Xpeep:verify-heap"
                           "|-Xmx64m|-jar|app.jar|--stats||");
}

TEST_CASE_METHOD(Installation, "a JAVA_HOME of another version is passed over") {
  const ScopedVariable java_home("JAVA_HOME", make_jdk(GENERATE("22.0.2", "1.8.0_17", "170"), ""));
  CHECK(find_jdk().home != std::getenv("JAVA_HOME"));
  CHECK(stats::is_supported_jdk(find_jdk().feature()));
}

TEST_CASE_METHOD(Installation, "--jdk chooses by version or by folder, and is not the VM's option") {
  const std::string prints_itself = R"(shift; echo "$0 $*")";
  const std::string old = make_jdk("17.0.1", prints_itself);
  const std::string recent = make_jdk("25.0.1", prints_itself);
  const ScopedVariable java_home("JAVA_HOME", recent);
  CHECK(call("peep", {"run", "Main"}).out == recent + "/bin/java Main\n");
  CHECK(call("peep", {"run", "--jdk", "25", "Main"}).out == recent + "/bin/java Main\n");
  CHECK(call("peep", {"run", "-ea", "--jdk=" + old, "Main", "--jdk"}).out == old + "/bin/java -ea Main --jdk\n");

  CHECK(choice_of(find_jdk(recent)) == "25");
  CHECK(choice_of(find_jdk(old)) == old);

  std::filesystem::create_directories(folder_ / "links/bin");
  std::filesystem::create_symlink(old + "/bin/java", folder_ / "links/bin/java");
  CHECK(std::filesystem::equivalent(find_jdk(folder_ / "links").home, old));
}

TEST_CASE_METHOD(Installation, "--jdk refuses another JDK, and a folder that is none, by name") {
  const std::string other = make_jdk("22.0.2", "echo ran");
  for (const char* command : {"run", "explore"}) {
    const Outcome refused = call("peep", {command, "--jdk", other, "Main"});
    CHECK(refused.status == 1);
    CHECK(refused.out.empty());
    CHECK(refused.err == "peep: Peep runs on JDK 17, 21 or 25, and not on the JDK 22.0.2 at " + other + "\n");
  }
  CHECK_THAT(call("peep", {"run", "--jdk", folder_ / "bin", "Main"}).err, Contains("/bin is not a JDK's home"));
}

TEST_CASE_METHOD(Installation, "run says when the VM has not been built") {
  std::filesystem::remove(folder_ / "lib/peep/libjvm.so");
  const Outcome outcome = call("peep", {"run", "Main"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, Contains("the VM is missing"));
}

TEST_CASE_METHOD(Installation, "a wrong call exits 2 and names the cause") {
  const std::pair<Command, std::string> calls[] = {
      {{}, "A command"},
      {{"walk"}, "walk"},
      {{"run"}, "to run is required"},
      {{"run", "--stats", "-Xmx64m"}, "to run is required"},
      {{"run", "--stat", "Main"}, "--stat"},
      {{"run", "--stats=no", "Main"}, "stats"},
      {{"run", "--report"}, "--report"},
      {{"run", "--report", "", "Main"}, "--report"},
      {{"run", "--report", "--stats", "Main"}, "--report"},
      {{"run", "--interval", "5", "Main"}, "requires --stream"},
      {{"run", "--stream", "f", "--interval", "0", "Main"}, "not '0'"},
      {{"run", "--gc-stress", "often", "Main"}, "not 'often'"},
      {{"run", "--warm-up", "0", "Main"}, "not '0'"},
      {{"run", "--print-code", "", "Main"}, "--print-code"},
      {{"run", "--jdk", "11", "Main"}, "not on JDK 11"},
      {{"run", "--jdk", "", "Main"}, "--jdk"},
      {{"run", "--jdk", "--stats", "Main"}, "--jdk"},
      {{"explore", "--jdk", "26", "Main"}, "not on JDK 26"},
      {{"decode"}, "FILE"},
      {{"decode", "a", "b"}, "not expected: b"},
      {{"decode", "a", "--format", "xml"}, "xml"},
      {{"decode", "a", "--listen", "unix:s"}, "excludes"},
      {{"decode", "--listen", "7000"}, "tcp://HOST:PORT"},
      {{"heap"}, "PID"},
      {{"heap", "0"}, "not '0'"},
      {{"printHeapStats", "99999999999"}, "not '99999999999'"},
  };
  for (const auto& [arguments, cause] : calls) {
    CAPTURE(arguments);
    const Outcome outcome = call("peep", arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, StartsWith("peep: ") && Contains(cause));
  }
}

TEST_CASE_METHOD(Installation, "decode accepts a cut-off file with a message, and refuses a foreign one") {
  const Outcome cut = call("peep", {"decode", "--json", folder_.write("cut", frame_bytes(numbered_sample(5)) + '\0')});
  CHECK(cut.status == 0);
  CHECK_THAT(cut.out, StartsWith("{\"wall_time\": 5,"));
  CHECK_THAT(cut.err, Contains("cut off"));

  const Outcome foreign = call("peep", {"decode", "--format", "csv", folder_.write("notes", "hello")});
  CHECK(foreign.status == 1);
  CHECK(foreign.out.empty());
  CHECK_THAT(foreign.err, Contains("offset 0"));

  CHECK_THAT(call("peep", {"decode", folder_ / "missing"}).err, Contains("missing: No such file"));
  CHECK_THAT(call("peep", {"decode", "-"}).err, Contains("standard input has no frames"));
}

TEST_CASE_METHOD(Installation, "decode listens until its sender hangs up") {
  const std::string address = "unix:" + folder_ / "socket";
  auto decoding = std::async(std::launch::async, [&] {
    return call("peep", {"decode", "--listen", address, "--format", "csv", "--delta"});
  });
  while (!std::filesystem::exists(folder_ / "socket")) {
    if (decoding.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready) FAIL(decoding.get().err);
  }
  {
    stats::FrameSink sink(address);
    for (const int base : {0, 4}) sink.send(stats::encode_frame(numbered_sample(base)), 0);
  }
  const Outcome outcome = decoding.get();
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Contains("idle_percent\n4,4,4,"));
  CHECK_FALSE(std::filesystem::exists(folder_ / "socket"));
}

TEST_CASE_METHOD(Installation, "heap prints the VM's reply as it is") {
  const std::string pid = std::to_string(getpid());
  const Outcome unreachable = call("peep", {"heap", pid});
  CHECK(unreachable.status == 1);
  CHECK_THAT(unreachable.err, Contains("not a Peep VM"));

  const auto server = stats::ControlServer::open([](std::string_view request, std::string& reply) { reply = request; });
  const auto output_of = [&](const Command& arguments) {
    return testing::serve_during(*server, [&] { return call("peep", arguments).out; });
  };
  CHECK(output_of({"printHeapStats", pid}) == "heap");
  CHECK(output_of({"heap", "--json", pid, "--instances"}) == "heap instances json");
}

}  // namespace
}  // namespace peep::tools
