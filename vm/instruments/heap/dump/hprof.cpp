// The format "JAVA PROFILE 1.0.2", with ids of 8 bytes.
//
// An object's id is its address. A class need not have a mirror, so its id lies past every address, and a mirror is an
// instance like any other: the class holds it in the static field <mirror>, and it holds the class in <class>.
// The id of a name is the address of what bears it.
//
// The format has no edge from an object to a frame. So every virtual thread that has not ended is a root, with a trace
// and locals of its own, as on HotSpot.
#include "vm/instruments/heap/dump/hprof.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <string_view>
#include <vector>

#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

enum class Record : uint8_t { name = 1, load_class = 2, frame = 4, trace = 5, segment = 0x1c, end = 0x2c };
enum class Entry : uint8_t {
  jni_global = 1,
  jni_local = 2,
  java_frame = 3,
  native_stack = 4,
  sticky_class = 5,
  monitor = 7,
  thread_object = 8,
  class_dump = 0x20,
  instance = 0x21,
  object_array = 0x22,
  primitive_array = 0x23,
  unknown_root = 0xff,
};

constexpr unsigned kIdBytes = 8;
constexpr uint32_t kEmptyTrace = 1;  // where everything was allocated; a thread's trace is its serial plus this
constexpr uint64_t kMirrorName = 1, kConstantName = 2;
constexpr uint64_t kSegmentBytes = gc::kMiB * 64;

uint64_t id_of(const void* address) { return reinterpret_cast<uintptr_t>(address); }
uint64_t id_of(Ref object) { return id_of(object_at(object)); }
uint64_t class_id_of(const Class* cls) {
  return cls == nullptr || cls->is_primitive() ? 0 : gc::kAddressLimit + uint64_t{cls->id} * gc::kObjectAlignment;
}
// The line is 0 if it is unknown.
uint64_t frame_id_of(Position position) { return id_of(position.method) << 16 | std::max(position.line(), 0); }

bool is_class_pointer(const Field& field) { return field.is_injected && mirror_class_id.selects(field); }
Type dumped_type(const Field& field) { return is_class_pointer(field) ? Type::reference : field.type(); }
unsigned dumped_size(Type type) { return type == Type::reference ? kIdBytes : size_of(type); }
uint8_t type_code(Type type) { return std::string_view("..L.ZCFDBSIJ").find(static_cast<char>(type)); }

// The VM's own pointers would mean nothing to a reader.
bool is_dumped_in_instance(const Field& field) {
  return !field.is(acc::kStatic) && !(field.is_injected && field.type() == Type::j);
}

class HprofWriter {
 public:
  HprofWriter(DumpFile& file, const Actor* out_of_memory) : file_(file), out_of_memory_(out_of_memory) {
    uint64_t last_serial = 0;
    for_each_thread([&](const Actor& thread) { last_serial = std::max(last_serial, thread.serial); });
    for (Actor& thread : yet_to_run_) thread.serial = ++last_serial;
  }

  DumpTotals write() {
    constexpr char kMagic[] = "JAVA PROFILE 1.0.2";
    file_.put({kMagic, sizeof kMagic});
    u4(kIdBytes);
    file_.put(measured_epoch_nanos() / kNanosPerMilli, 8);

    // Readers expect the records of each kind to lie together.
    const std::vector<uint64_t> frames = distinct_frames();
    write_names(frames);
    for_each_class([&](const Class& cls) { write_load(cls); });
    for (const uint64_t frame : frames) write_frame(frame);
    write_trace(0, {});
    for_each_stack([&](const Actor& thread, const std::vector<uint64_t>& stack) { write_trace(thread.serial, stack); });

    open_segment();
    for_each_class([&](const Class& cls) { write_class(cls); });
    write_objects();
    // A thread comes before the roots that name it.
    for_each_thread([&](const Actor& thread) { write_thread(thread); });
    for_each_named_root([&](const Root& root) { write_root(root); });
    for (Continuation* continuation : unmounted_continuations()) {
      unmounted_.for_each(*continuation, [&](const Root& root, uint32_t /*site*/) { write_root(root); });
    }
    close_segment();
    begin(Record::end, 0);
    return totals_;
  }

 private:
  [[gnu::noinline]] void u1(uint8_t value) { file_.put(value, 1); }
  [[gnu::noinline]] void u4(uint32_t value) { file_.put(value, 4); }
  [[gnu::noinline]] void id(uint64_t value) { file_.put(value, kIdBytes); }

  void value(Type type, const std::byte* address) {
    if (type == Type::reference) return id(id_of(*reinterpret_cast<const Ref*>(address)));
    const unsigned size = size_of(type);
    uint64_t bits = 0;
    for (unsigned i = 0; i < size; ++i) bits |= static_cast<uint64_t>(address[i]) << 8 * i;
    file_.put(bits, size);
  }

  void begin(Record record, uint32_t length) {
    u1(static_cast<uint8_t>(record));
    u4(0);  // microseconds since the header
    u4(length);
  }

  void open_segment() {
    begin(Record::segment, 0);
    segment_start_ = file_.size();
  }
  void close_segment() { file_.patch(segment_start_ - 4, file_.size() - segment_start_); }

  // An entry must lie within one segment, so one that may be large gives its size.
  void begin(Entry entry, uint64_t subject, uint64_t bytes = 0) {
    if (file_.size() != segment_start_ && file_.size() - segment_start_ + bytes > kSegmentBytes) {
      close_segment();
      open_segment();
    }
    u1(static_cast<uint8_t>(entry));
    id(subject);
  }

  void for_each_thread(const std::function<void(const Actor&)>& visit) const {
    for (const Thread* thread : live_threads()) {
      visit(*thread);
      if (thread->actor != thread) visit(*thread->actor);
    }
    for (const Continuation* continuation : unmounted_continuations()) {
      if (continuation->is_virtual) visit(*continuation);
    }
    for (const Actor& thread : yet_to_run_) visit(thread);
  }

  // With its frames' ids.
  void for_each_stack(const std::function<void(const Actor&, const std::vector<uint64_t>&)>& visit) {
    std::vector<uint64_t> stack;
    for_each_thread([&](const Actor& thread) {
      if (thread.carrier == nullptr) return;
      stack.clear();
      // Tools know the thread that ran out of memory by this constructor on top of its stack.
      if (&thread == out_of_memory_) stack.push_back(frame_id_of(Position::at_start_of(*errors::kOutOfMemory.plain)));
      for (const Position position : CallStack(frames_of(thread))) stack.push_back(frame_id_of(position));
      visit(thread, stack);
    });
    for (Continuation* continuation : unmounted_continuations()) {
      if (!continuation->is_virtual) continue;
      stack.clear();
      unmounted_.for_each(*continuation, [&](const Root& root, uint32_t /*site*/) {
        if (root.kind == Root::Kind::running_class) stack.push_back(frame_id_of(root.position));
      });
      visit(*continuation, stack);
    }
    for (const Actor& thread : yet_to_run_) visit(thread, {});
  }

  std::vector<uint64_t> distinct_frames() {
    std::vector<uint64_t> frames;
    for_each_stack([&](const Actor& /*thread*/, const std::vector<uint64_t>& stack) {
      for (const uint64_t frame : stack) {
        const auto place = std::ranges::lower_bound(frames, frame);
        if (place == frames.end() || *place != frame) frames.insert(place, frame);
      }
    });
    return frames;
  }

  static const Method& method_of(uint64_t frame) { return *reinterpret_cast<const Method*>(frame >> 16); }

  void write_name(uint64_t name, std::string_view text) {
    begin(Record::name, kIdBytes + text.size());
    id(name);
    file_.put(text);
  }

  void write_names(const std::vector<uint64_t>& frames) {
    write_name(kMirrorName, "<mirror>");
    write_name(kConstantName, "<constant>");
    for_each_class([&](const Class& cls) {
      write_name(id_of(&cls.name), cls.name);
      for (const Field& field : cls.fields) write_name(id_of(&field), is_class_pointer(field) ? "<class>" : field.name);
    });
    const Method* previous = nullptr;
    for (const uint64_t frame : frames) {
      const Method& method = method_of(frame);
      if (std::exchange(previous, &method) == &method) continue;
      const std::string_view source = method.owner->source_file();
      write_name(id_of(&method.name), method.name);
      write_name(id_of(&method.descriptor), method.descriptor);
      write_name(id_of(&method.owner), source.empty() ? "Unknown Source" : source);
    }
  }

  void write_load(const Class& cls) {
    if (cls.is_primitive()) return;
    begin(Record::load_class, 8 + 2 * kIdBytes);
    u4(cls.id);
    id(class_id_of(&cls));
    u4(kEmptyTrace);
    id(id_of(&cls.name));
  }

  void write_frame(uint64_t frame) {
    constexpr int kUnknownLine = -1, kNativeLine = -3;
    const auto line = static_cast<uint16_t>(frame);
    const Method& method = method_of(frame);
    begin(Record::frame, 8 + 4 * kIdBytes);
    for (const uint64_t each : {frame, id_of(&method.name), id_of(&method.descriptor), id_of(&method.owner)}) id(each);
    u4(method.owner->id);
    u4(method.is(acc::kNative) ? kNativeLine : (line != 0 ? line : kUnknownLine));
  }

  void write_trace(uint32_t serial, const std::vector<uint64_t>& stack) {
    begin(Record::trace, 12 + stack.size() * kIdBytes);
    u4(serial + kEmptyTrace);
    u4(serial);
    u4(stack.size());
    for (const uint64_t frame : stack) id(frame);
  }

  void write_class(const Class& cls) {
    if (cls.is_primitive()) return write_unknown_root(cls.mirror);
    for (const Class* owner = &cls; owner != nullptr; owner = owner->super) {
      for (const Field& field : owner->fields) {
        if (is_dumped_in_instance(field)) instance_bytes_[cls.id] += dumped_size(dumped_type(field));
      }
    }
    Object* mirror = object_at(cls.mirror);
    begin(Entry::class_dump, class_id_of(&cls));
    u4(kEmptyTrace);
    id(class_id_of(cls.super));
    id(id_of(cls.loader->object()));
    id(mirror != nullptr ? id_of(mirror->get(library::mirror_signers())) : 0);
    id(mirror != nullptr ? id_of(mirror->get(library::mirror_protection_domain())) : 0);
    id(0);  // two are reserved
    id(0);
    u4(instance_bytes_[cls.id]);
    file_.put(0, 2);  // Readers ignore the constant pool, so constants are static fields here.

    // What does not fit in a count of 16 bits becomes a root.
    std::vector<Ref> held;
    cls.for_each_constant([&](Ref constant) { held.push_back(constant); });
    held.push_back(cls.mirror);
    std::erase(held, Ref::null);
    const size_t statics = std::ranges::count_if(cls.fields, [](const Field& field) { return field.is(acc::kStatic); });
    const size_t extras = std::min(held.size(), UINT16_MAX - statics);
    file_.put(statics + extras, 2);
    for (const Field& field : cls.fields) {
      if (!field.is(acc::kStatic)) continue;
      write_field(id_of(&field), field.type());
      value(field.type(), field.static_address());
    }
    for (size_t i = 0; i < extras; ++i, held.pop_back()) {
      write_field(held.back() == cls.mirror ? kMirrorName : kConstantName, Type::reference);
      id(id_of(held.back()));
    }
    file_.put(std::ranges::count_if(cls.fields, is_dumped_in_instance), 2);
    for (const Field& field : cls.fields) {
      if (is_dumped_in_instance(field)) write_field(id_of(&field), dumped_type(field));
    }
    for (const Ref left_over : held) write_unknown_root(left_over);
    if (class_edges_.is_permanent(cls)) begin(Entry::sticky_class, class_id_of(&cls));
  }

  void write_field(uint64_t name, Type type) {
    id(name);
    u1(type_code(type));
  }

  void write_objects() {
    long_walk("writing objects", whole_heap(), [&](Object* object) {
      object->cls().is_array() ? write_array(as_array(object)) : write_instance(object);
      ++totals_.objects;
    });
  }

  void write_instance(Object* object) {
    begin(Entry::instance, id_of(object));
    u4(kEmptyTrace);
    id(class_id_of(&object->cls()));
    u4(instance_bytes_[object->class_id]);
    for (const Class* owner = &object->cls(); owner != nullptr; owner = owner->super) {
      for (const Field& field : owner->fields) {
        if (!is_dumped_in_instance(field)) continue;
        is_class_pointer(field) ? id(class_id_of(mirrored_class(object)))
                                : value(field.type(), object->address<std::byte>(field.offset));
      }
    }
  }

  void write_array(Array* array) {
    constexpr uint64_t kLongestHeader = 9 + 2 * kIdBytes;
    const Type type = array->cls().component->type;
    const uint64_t length = std::min<uint64_t>(array->length, (UINT32_MAX - kLongestHeader) / dumped_size(type));
    if (length != static_cast<uint64_t>(array->length)) ++totals_.shortened_arrays;
    const bool has_references = type == Type::reference;
    begin(has_references ? Entry::object_array : Entry::primitive_array, id_of(array),
          kLongestHeader + length * dumped_size(type));
    u4(kEmptyTrace);
    u4(length);
    has_references ? id(class_id_of(&array->cls())) : u1(type_code(type));
    const unsigned size = size_of(type);
    if (size == 1) return file_.put({array->data<char>(), length});
    for (uint64_t i = 0; i < length; ++i) value(type, array->data(size) + i * size);
  }

  void write_thread(const Actor& thread) {
    if (thread.object == Ref::null) return;
    begin(Entry::thread_object, id_of(thread.object));
    u4(thread.serial);
    u4(thread.serial + kEmptyTrace);
  }

  void write_unknown_root(Ref object) {
    if (object != Ref::null) begin(Entry::unknown_root, id_of(object));
  }

  void write_root(const Root& root) {
    using enum Root::Kind;
    if (root.object == Ref::null || root.kind == thread_object || class_edges_.is_needless(root)) return;
    if (root.kind == monitor) return begin(Entry::monitor, id_of(root.object));
    if (root.kind == jni_global) {
      begin(Entry::jni_global, id_of(root.object));
      return id(0);  // of the reference itself
    }
    if (root.thread == nullptr || root.thread->object == Ref::null) return write_unknown_root(root.object);
    const bool is_in_frame = root.position.method != nullptr;
    const Entry entry = is_in_frame              ? Entry::java_frame
                        : root.kind == jni_local ? Entry::jni_local
                                                 : Entry::native_stack;
    begin(entry, id_of(root.object));
    u4(root.thread->serial);
    if (entry != Entry::native_stack) u4(is_in_frame ? root.depth + (root.thread == out_of_memory_ ? 1 : 0) : -1);
  }

  DumpFile& file_;
  const Actor* out_of_memory_;
  std::deque<Actor> yet_to_run_ = find_threads_yet_to_run();
  UnmountedRoots unmounted_;
  const ClassEdges class_edges_;
  std::vector<uint32_t> instance_bytes_ = std::vector<uint32_t>(class_id_limit());  // of the fields, by class id
  uint64_t segment_start_ = 0;
  DumpTotals totals_;
};

}  // namespace

DumpTotals write_hprof(DumpFile& file, const Actor* out_of_memory) { return HprofWriter(file, out_of_memory).write(); }

}  // namespace peep::vm
