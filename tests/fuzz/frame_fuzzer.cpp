#include <algorithm>
#include <cstdlib>

#include "stats/stream/frame.h"

// Bytes are a frame exactly when decoding and encoding gives them back.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace peep::stats;
  size = std::min(size, kFrameSize);
  const std::optional<size_t> wrong = find_wrong_tag({data, size});
  Frame frame{};
  std::copy_n(data, size, frame.begin());
  const Frame again = encode_frame(decode_frame(frame));
  const size_t first_difference =
      std::mismatch(frame.begin(), frame.begin() + size, again.begin()).first - frame.begin();
  if (wrong.value_or(size) != first_difference) std::abort();
  return 0;
}
