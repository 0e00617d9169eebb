#include <catch2/catch.hpp>

#include "stats/plumbing/socket_address.h"
#include "tests/support/frames.h"
#include "tests/support/sandbox.h"
#include "tools/frames/frame_formatter.h"
#include "tools/frames/frame_reader.h"
#include "tools/frames/listener.h"

namespace peep::tools {
namespace {

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;
using stats::Descriptor;
using stats::Sample;
using stats::Tag;
using testing::frame_bytes;
using testing::numbered_sample;

// A pipe that holds `bytes` and then ends.
Descriptor input_of(const std::string& bytes) {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  REQUIRE(stats::write_all(Descriptor(ends[1]).get(), bytes));
  return Descriptor(ends[0]);
}

Sample times(int64_t wall, int64_t gc, int64_t wait) {
  Sample sample;
  sample[Tag::wall_time] = wall;
  sample[Tag::gc_time] = gc;
  sample[Tag::wait_time] = wait;
  return sample;
}

TEST_CASE("a frame is returned without waiting for more input") {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const Descriptor input(ends[0]);
  const Descriptor still_open(ends[1]);
  stats::write_all(still_open.get(), frame_bytes(numbered_sample(7)));
  CHECK(FrameReader(input.get(), "in").next() == numbered_sample(7));
}

TEST_CASE("a cut-off last frame yields the whole ones and a message") {
  const size_t kept = GENERATE(1, 9, 100, 224);
  const Descriptor input = input_of(frame_bytes(numbered_sample(1)) + frame_bytes({}).substr(0, kept));
  FrameReader reader(input.get(), "in");
  CHECK(reader.next() == numbered_sample(1));
  CHECK_FALSE(reader.next());
  CHECK(reader.describe_ending() ==
        "the last frame of in is cut off: it starts at offset 225 and has " + std::to_string(kept) + " of 225 bytes");
}

TEST_CASE("what is not frames is refused with the offset") {
  CHECK_THROWS_WITH(FrameReader(input_of("hello").get(), "in").next(),
                    "in is not a stream of frames: at offset 0, expected tag 0 and found 104");

  const Descriptor input = input_of(frame_bytes({}) + std::string(300, '\0'));
  FrameReader reader(input.get(), "in");
  CHECK(reader.next());
  CHECK_THROWS_WITH(reader.next(), Contains("at offset 234, expected tag 1 and found 0"));
}

TEST_CASE("empty input has no frames") {
  const Descriptor input = input_of("");
  FrameReader reader(input.get(), "in");
  CHECK_FALSE(reader.next());
  CHECK(reader.describe_ending() == "in has no frames");
}

TEST_CASE("CSV has one header and a row per frame") {
  FrameFormatter csv(FrameFormat::csv, false);
  CHECK_THAT(csv.add(numbered_sample(0)),
             StartsWith("wall_time,wait_time,gc_time,") && Contains(",heap_total\n0,1,2,"));
  CHECK(csv.add(numbered_sample(1)) == "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25\n");
}

TEST_CASE("JSON has an object per line, and the table a block per frame") {
  const std::string line = FrameFormatter(FrameFormat::json, false).add(numbered_sample(0));
  CHECK_THAT(line, StartsWith(R"({"wall_time": 0, "wait_time": 1, )") && EndsWith(", \"heap_total\": 24}\n"));
  CHECK(line.find('\n') == line.size() - 1);

  FrameFormatter table(FrameFormat::table, false);
  table.add({});
  CHECK_THAT(table.add({}), StartsWith("Frame 2\nwall_time ") && Contains("\nheap_total "));
}

TEST_CASE("deltas are changes from the previous frame, with shares of time") {
  FrameFormatter json(FrameFormat::json, true);
  CHECK(json.add(times(5000, 10, 20)).empty());
  CHECK_THAT(json.add(times(5200, 60, 40)),
             StartsWith(R"({"wall_time": 200, "wait_time": 20, "gc_time": 50,)") &&
                 EndsWith("\"user_percent\": 65.0, \"gc_percent\": 25.0, \"idle_percent\": 10.0}\n"));

  FrameFormatter table(FrameFormat::table, true);
  table.add({});
  CHECK_THAT(table.add(times(10, 0, 10)), StartsWith("Frame 1 to 2\n") && EndsWith(" 100.0 %\n\n"));
}

TEST_CASE("shares stay between 0 and 100 when the clocks disagree") {
  FrameFormatter csv(FrameFormat::csv, true);
  CHECK_THAT(csv.add({}), EndsWith(",heap_total,user_percent,gc_percent,idle_percent\n"));
  CHECK_THAT(csv.add({}), EndsWith(",0.0,0.0,0.0\n"));
  CHECK_THAT(csv.add(times(10, 30, 10)), EndsWith(",0.0,75.0,25.0\n"));
  CHECK_THAT(csv.add(times(20, 0, 0)), StartsWith("10,-10,-30,") && EndsWith(",100.0,0.0,0.0\n"));
}

TEST_CASE("a listener replaces a stale socket file, and nothing else") {
  const testing::TempFolder folder;
  const stats::SocketAddress stale = stats::unix_address(folder / "socket");
  REQUIRE(bind(Descriptor(socket(AF_UNIX, SOCK_STREAM, 0)).get(), stale.get(), stale.length) == 0);
  {
    const Listener listener("unix:" + folder / "socket");
    CHECK_THROWS_WITH(Listener(listener.address()), Contains("already in use"));
    CHECK(stats::connect_to(stale, 60));
  }
  CHECK(folder.entry_count() == 0);

  const std::string notes = folder.write("notes", "keep");
  CHECK_THROWS_WITH(Listener("unix:" + notes), Contains("already in use"));
  CHECK(testing::read_file(notes) == "keep");
}

}  // namespace
}  // namespace peep::tools
