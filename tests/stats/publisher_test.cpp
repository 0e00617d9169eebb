#include "stats/publishing/publisher.h"

#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <atomic>
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <thread>

#include "stats/stream/frame_sink.h"
#include "tests/support/frames.h"
#include "tests/support/sandbox.h"
#include "tools/frames/frame_reader.h"
#include "tools/frames/listener.h"

namespace peep::stats {
namespace {

using Catch::Contains;
using testing::capture_stderr;
using testing::numbered_sample;
using testing::read_file;
using testing::TempFolder;

PublisherOptions streaming_to(const std::string& destination, int interval_ms = INT32_MAX) {
  PublisherOptions options;
  options.stream_destination = destination;
  options.interval_ms = interval_ms;
  return options;
}

PublisherOptions reporting_to(const std::string& path) {
  PublisherOptions options;
  options.report_path = path;
  return options;
}

std::vector<Sample> read_whole_frames(const Descriptor& source) {
  tools::FrameReader reader(source.get(), "the stream");
  std::vector<Sample> frames;
  while (const std::optional<Sample> frame = reader.next()) frames.push_back(*frame);
  CHECK(reader.describe_ending().empty());
  return frames;
}

// The far end of a stream of one kind: "fifo", "tcp" or "unix".
class Receiver {
 public:
  explicit Receiver(const std::string& kind) {
    if (kind == "fifo") {
      REQUIRE(mkfifo(address().c_str(), 0600) == 0);
      fifo_ = Descriptor(open(address().c_str(), O_RDONLY | O_NONBLOCK));
      REQUIRE(fcntl(fifo_.get(), F_SETFL, 0) == 0);
    } else {
      listener_.emplace(kind == "tcp" ? "tcp://127.0.0.1:0" : "unix:" + folder_ / "socket");
    }
  }

  std::string address() const { return listener_ ? listener_->address() : folder_ / "fifo"; }
  Descriptor accept() { return listener_ ? listener_->accept() : std::move(fifo_); }

 private:
  TempFolder folder_;
  Descriptor fifo_;
  std::optional<tools::Listener> listener_;
};

TEST_CASE("a reader of the board never sees a torn sample") {
  SampleBoard board;
  board.post(numbered_sample(0));
  std::atomic<bool> done = false;
  std::thread writer([&] {
    for (int64_t base = 0; !done; ++base) board.post(numbered_sample(base));
  });
  int torn = 0;
  int64_t previous_base = 0;
  for (int changes = 0; changes < 50;) {
    Sample sample = board.read();
    const int64_t base = sample[Tag::wall_time] = sample[Tag::wait_time] - 1;
    torn += sample != numbered_sample(base);
    changes += std::exchange(previous_base, base) != base;
  }
  done = true;
  writer.join();
  CHECK(torn == 0);
}

TEST_CASE("a stream has a frame from the start and one from the end") {
  Receiver receiver(GENERATE("fifo", "tcp", "unix"));
  {
    Publisher publisher(streaming_to(receiver.address()), numbered_sample(100));
    publisher.publish(numbered_sample(200));
    CHECK(capture_stderr([&] { publisher.finish(numbered_sample(300)); }).empty());
  }
  const std::vector<Sample> frames = read_whole_frames(receiver.accept());
  REQUIRE(frames.size() == 2);
  CHECK(frames[0][Tag::throw_count] == 121);
  CHECK(frames[1][Tag::throw_count] == 321);
  CHECK(frames[0][Tag::wall_time] > 1'600'000'000'000);
}

TEST_CASE("an idle VM's wait grows from frame to frame, and never goes back") {
  Receiver receiver("unix");
  Sample sample;
  sample[Tag::wait_time] = 5000;
  std::optional<Publisher> publisher(std::in_place, streaming_to(receiver.address(), 1), sample);
  publisher->publish(sample, SampleClock::idle(5'000'000'000));

  const Descriptor connection = receiver.accept();
  tools::FrameReader reader(connection.get(), "the stream");
  int64_t waited = 0;
  while (waited < 5010) waited = reader.next().value()[Tag::wait_time];

  publisher->finish(sample);
  publisher.reset();
  for (const Sample& frame : read_whole_frames(connection)) {
    CHECK(frame[Tag::wait_time] >= std::exchange(waited, frame[Tag::wait_time]));
  }
}

TEST_CASE("a receiver that does not read loses whole frames, and they are counted") {
  constexpr size_t kFrames = 200'000;  // Far more than any socket buffers.
  Receiver receiver(GENERATE("fifo", "tcp", "unix"));
  std::string losses;
  {
    FrameSink sink(receiver.address());
    const Frame frame = encode_frame(numbered_sample(0));
    for (size_t i = 0; i < kFrames; ++i) sink.send(frame, 0);
    losses = sink.describe_losses();
  }
  const size_t received = read_whole_frames(receiver.accept()).size();
  CHECK(losses == "dropped " + std::to_string(kFrames - received) + " of 200000 frames for " + receiver.address() +
                      ": the receiver was too slow");
}

TEST_CASE("a receiver that goes away does not kill the program") {
  Receiver receiver(GENERATE("fifo", "unix"));
  Publisher publisher(streaming_to(receiver.address()), {});
  REQUIRE(tools::FrameReader(receiver.accept().get(), "the stream").next());
  CHECK(capture_stderr([&] { publisher.finish({}); }) ==
        "peep: dropped 1 of 2 frames for " + receiver.address() + ": the receiver went away\n");
}

TEST_CASE("a file that cannot grow keeps only whole frames") {
  const TempFolder folder;
  Publisher publisher(streaming_to(folder / "frames"), {});
  rlimit original{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &original) == 0);
  const std::string message = capture_stderr([&] {
    const rlimit small{kFrameSize + 100, original.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    publisher.finish({});
    setrlimit(RLIMIT_FSIZE, &original);
  });
  CHECK_THAT(message, Contains("dropped 1 of 2 frames") && Contains("File too large"));
  CHECK(read_file(folder / "frames").size() == kFrameSize);
}

TEST_CASE("a destination that cannot be opened is refused with the reason") {
  const TempFolder folder;
  REQUIRE(mkfifo((folder / "fifo").c_str(), 0600) == 0);
  const std::pair<std::string, std::string> cases[] = {
      {folder / "missing/frames", "No such file or directory"},
      {folder.path(), "Is a directory"},
      {folder / "fifo", "a FIFO that nobody is reading"},
      {"unix:" + folder / "missing", "No such file or directory"},
      {"unix:" + folder / std::string(200, 'x'), "1 to 107 bytes"},
      {"tcp://127.0.0.1", "expected tcp://HOST:PORT"},
      {"tcp://127.0.0.1:65536", "from 0 to 65535"},
      {"udp://127.0.0.1:0", "expected tcp://HOST:PORT or unix:PATH"},
  };
  for (const auto& [destination, reason] : cases) {
    CHECK_THROWS_WITH(Publisher(streaming_to(destination), {}), Contains(destination) && Contains(reason));
  }
  CHECK_THROWS_WITH(Publisher(streaming_to(folder / "frames", 0), {}), Contains("at least 1 ms"));
}

TEST_CASE("the report, the table and the last frame agree") {
  const TempFolder folder;
  Publisher publisher({true, folder / "report.json", folder / "frames", INT32_MAX}, {});
  const std::string table = capture_stderr([&] {
    publisher.finish(numbered_sample(1LL << 40));
    publisher.finish({});
  });
  const Sample last = read_whole_frames(Descriptor(open((folder / "frames").c_str(), O_RDONLY))).at(1);
  CHECK(last[Tag::heap_total] == (1LL << 40) + 24);

  const nlohmann::json report = nlohmann::json::parse(read_file(folder / "report.json"));
  CHECK(report.at("format") == 1);
  CHECK(report.at("counters").size() == kTagCount);
  for (const Counter& counter : kCounters) {
    CHECK(report.at("counters").at(std::string(counter.name)) == last[counter.tag]);
    CHECK_THAT(table, Contains(" " + std::to_string(last[counter.tag])));
  }
}

TEST_CASE("an old report stays until the new one is whole, and a link to it stays a link") {
  const TempFolder folder;
  const std::string path = folder.write("report.json", "old");
  std::filesystem::create_symlink(path, folder / "link");
  Publisher publisher(reporting_to(folder / "link"), {});
  CHECK(read_file(path) == "old");
  publisher.finish({});
  CHECK_THAT(read_file(path), Contains("\"counters\""));
  CHECK(std::filesystem::is_symlink(folder / "link"));
  CHECK(folder.entry_count() == 2);
}

TEST_CASE("a report's path may hold the pid") {
  CHECK(expand_report_path("%p/r-%p.json", 42) == "42/r-42.json");
  CHECK(expand_report_path("%%p %%%p %%%%", 42) == "%p %42 %%");
  CHECK(expand_report_path("%P %d 5%", 42) == "%P %d 5%");
}

TEST_CASE("a report's path is taken until the report is written") {
  const TempFolder folder;
  Publisher first(reporting_to(folder / "r.json"), {});
  CHECK_THROWS_WITH(ReportFile(folder / "r.json"), Contains("another VM, with pid " + std::to_string(getpid()) + ","));
  CHECK_NOTHROW(ReportFile(folder / "other.json"));
  CHECK(folder.entry_count() == 0);
  first.finish({});
  CHECK_NOTHROW(ReportFile(folder / "r.json"));
}

TEST_CASE("a fork neither keeps a report's path nor frees it") {
  const TempFolder folder;
  std::optional<ReportFile> report(std::in_place, folder / "r.json");
  int ends[2];
  REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  const Descriptor childs_end(ends[0]);
  const Descriptor parents_end(ends[1]);
  char byte = 0;
  const pid_t child = fork();
  if (child == 0) _exit(write_all(childs_end.get(), "+") && read(childs_end.get(), &byte, 1) == 1 ? 0 : 1);
  CHECK(read(parents_end.get(), &byte, 1) == 1);
  CHECK_THROWS(ReportFile(folder / "r.json"));
  report.reset();
  CHECK_NOTHROW(ReportFile(folder / "r.json"));
  CHECK(write_all(parents_end.get(), "+"));
  CHECK(waitpid(child, nullptr, 0) == child);
}

TEST_CASE("a report to the program's own output follows what is there") {
  const std::string output = capture_stderr([] {
    write_all(STDERR_FILENO, "hello\n");
    Publisher(reporting_to("/proc/self/fd/2"), {}).finish({});
  });
  CHECK_THAT(output, Catch::StartsWith("hello\n{\n  \"format\": 1,"));
}

TEST_CASE("a report that cannot be written is an error at the start, and a message at the end") {
  const TempFolder folder;
  CHECK_THROWS_WITH(Publisher(reporting_to(folder / "gone/report.json"), {}), Contains("No such file or directory"));
  CHECK_THROWS_WITH(Publisher(reporting_to(folder.path()), {}), Contains("is a directory"));

  std::filesystem::create_directory(folder / "gone");
  Publisher publisher(reporting_to(folder / "gone/report.json"), {});
  std::filesystem::remove(folder / "gone");
  CHECK_THAT(capture_stderr([&] { publisher.finish({}); }), Contains("cannot write the report"));
}

}  // namespace
}  // namespace peep::stats
