#include "interp/verify/stack_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace peep::vm::verifier {
namespace {

// The first frame type of each form. Below kSameExtended come the chops, and above it the appends.
constexpr uint8_t kOneItem = 64, kReserved = 128, kOneItemExtended = 247, kSameExtended = 251, kFull = 255;

class StackMapReader {
 public:
  StackMapReader(Subject& subject, Bytes table) : subject_(subject), reader_(table), state_(subject.entry_state()) {}

  std::vector<StackMapFrame> read() {
    const unsigned count = u2();
    std::vector<StackMapFrame> frames;
    frames.reserve(count);
    while (frames.size() < count) {
      const uint32_t bci = read_frame() + (frames.empty() ? 0 : frames.back().bci + 1);
      if (!subject_.is_instruction(bci)) subject_.reject("StackMapTable error: bad offset");
      subject_.charge(state_.locals.size() + state_.stack.size());
      frames.push_back({bci, state_});
    }
    if (reader_.remaining() != 0) reject_table("wrong attribute size");
    return frames;
  }

 private:
  [[noreturn]] static void reject_table(std::string_view problem) {
    throw UnreadableStackMap{{fmt::format("StackMapTable format error: {}", problem)}};
  }

  uint8_t u1() {
    if (reader_.remaining() == 0) reject_table("access beyond the end of attribute");
    return reader_.u1();
  }
  uint16_t u2() {
    const uint8_t high = u1();
    return static_cast<uint16_t>(high << 8 | u1());
  }

  // Turns the previous frame into the next, and returns its offset delta.
  uint32_t read_frame() {
    const uint8_t type = u1();
    state_.stack.clear();
    if (type < kReserved) {
      if (type >= kOneItem) read_types(state_.stack, 1, subject_.code.max_stack);
      return type % kOneItem;
    }
    const uint16_t delta = u2();
    if (type < kOneItemExtended) {
      reject_table("reserved frame type");
    } else if (type == kOneItemExtended) {
      read_types(state_.stack, 1, subject_.code.max_stack);
    } else if (type < kSameExtended) {
      chop(kSameExtended - type);
    } else if (type < kFull) {
      read_types(state_.locals, type - kSameExtended, subject_.code.max_locals);
    } else {
      state_ = {};
      read_types(state_.locals, u2(), subject_.code.max_locals);
      read_types(state_.stack, u2(), subject_.code.max_stack);
    }
    return delta;
  }

  void chop(unsigned count) {
    std::vector<ValueType>& locals = state_.locals;
    for (; count > 0; --count) {
      if (locals.empty()) subject_.reject_format("StackMapTable format error: bad chop");
      locals.resize(locals.size() - (locals.back().is(Kind::upper_half) ? 2 : 1));
    }
    state_.is_this_uninitialized = std::find(locals.begin(), locals.end(), kUninitializedThis) != locals.end();
  }

  void read_types(std::vector<ValueType>& words, unsigned count, size_t limit) {
    for (; count > 0; --count) {
      append(words, read_type());
      if (words.back() == kUninitializedThis) state_.is_this_uninitialized = true;
    }
    if (words.size() > limit) subject_.reject_format("StackMapTable format error: bad type array size");
  }

  ValueType read_type() {
    constexpr Kind kKinds[] = {Kind::top,
                               Kind::integer,
                               Kind::float_,
                               Kind::double_,
                               Kind::long_,
                               Kind::null,
                               Kind::uninitialized_this,
                               Kind::object,
                               Kind::uninitialized};
    const uint8_t tag = u1();
    if (tag >= std::size(kKinds)) reject_table("bad verification type");
    if (kKinds[tag] == Kind::object) {
      const uint16_t index = u2();
      if (subject_.pool.tag(index) != ConstantTag::class_) reject_table("bad class index");
      return subject_.class_type(index);
    }
    if (kKinds[tag] == Kind::uninitialized) {
      const uint16_t bci = u2();
      if (!subject_.is_instruction(bci) || static_cast<Opcode>(subject_.code.bytecode[bci]) != Opcode::new_) {
        subject_.reject_format("StackMapTable format error: bad offset for Uninitialized");
      }
      return ValueType(Kind::uninitialized, bci);
    }
    return ValueType(kKinds[tag]);
  }

  Subject& subject_;
  ByteReader reader_;
  TypeState state_;
};

}  // namespace

std::vector<StackMapFrame> read_stack_map(Subject& subject) {
  const std::optional<Bytes> table = subject.code.attributes.find(subject.pool, "StackMapTable");
  if (!table || table->empty()) return {};
  return StackMapReader(subject, *table).read();
}

}  // namespace peep::vm::verifier
