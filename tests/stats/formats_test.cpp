#include <algorithm>
#include <catch2/catch.hpp>

#include "stats/counters/sample_text.h"
#include "tests/support/frames.h"

namespace peep::stats {
namespace {

using Catch::Contains;
using namespace std::string_literals;

TEST_CASE("a frame is 25 tags, each followed by a big-endian long") {
  Sample sample;
  sample[Tag::wait_time] = 0x0102030405060708;
  sample[Tag::heap_total] = -2;
  const std::string bytes = testing::frame_bytes(sample);
  REQUIRE(bytes.size() == 225);
  CHECK(bytes.substr(0, 18) == "\0\0\0\0\0\0\0\0\0\1\1\2\3\4\5\6\7\10"s);
  CHECK(bytes.substr(216) == "\x18\xff\xff\xff\xff\xff\xff\xff\xfe");
  CHECK(decode_frame(encode_frame(sample)) == sample);
}

TEST_CASE("the first wrong tag is found, in a whole frame or a part") {
  Frame frame = encode_frame(testing::numbered_sample(1000));
  CHECK_FALSE(find_wrong_tag(frame));
  frame[27] = frame[216] = 99;
  CHECK(find_wrong_tag(frame) == 27);
  CHECK(find_wrong_tag({frame.data(), 28}) == 27);
  CHECK_FALSE(find_wrong_tag({frame.data(), 27}));
}

TEST_CASE("the table has a line per counter, with its unit") {
  Sample sample;
  sample[Tag::gc_time] = 12;
  sample[Tag::heap_free] = 1023;
  sample[Tag::heap_total] = 3 << 19;
  sample[Tag::branch_count] = 5'000'000'000;
  const std::string table = format_table(sample);
  CHECK(std::count(table.begin(), table.end(), '\n') == 25);
  CHECK_THAT(table, Contains("\ngc_time                               12 ms\n"));
  CHECK_THAT(table, Contains("\nbranch_count                  5000000000\n"));
  CHECK_THAT(table, Contains("\nheap_free                           1023 bytes\n"));
  CHECK_THAT(table, Contains("\nheap_total                       1572864 bytes (1.5 MiB)\n"));
}

}  // namespace
}  // namespace peep::stats
