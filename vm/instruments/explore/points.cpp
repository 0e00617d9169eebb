#include "vm/instruments/explore/points.h"

#include <algorithm>
#include <initializer_list>

#include "vm/instruments/explore/run.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/runtime/classes/known.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm::explore {
namespace {

using Kind = Point::Kind;
using Target = Point::Target;
using Home = Point::Home;

constexpr std::string_view kUnsafeName = "jdk/internal/misc/Unsafe";

bool starts_with_any(std::string_view name, std::initializer_list<const char*> prefixes) {
  return std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

// A lambda's class stands for the class that it was written in.
const Class& author_of(const Class& cls) { return cls.is_hidden && cls.nest_host != nullptr ? *cls.nest_host : cls; }

Home home_of_class(const Class& cls) {
  if (is_in_focus(cls)) return Home::program;
  if (is_users(cls)) return Home::skipped;
  if (starts_with_any(cls.name, {"java/lang/AbstractStringBuilder", "sun/security/provider/", "sun/util/calendar/"})) {
    return Home::class_library;
  }
  // These are immutable, safe to share, or the JDK's own housekeeping.
  const bool is_machinery = starts_with_any(
      cls.name, {"java/lang/", "java/util/concurrent/", "java/util/stream/", "jdk/internal/", "sun/", "peep/"});
  return is_machinery ? Home::machinery : Home::class_library;
}

Home home_of(const Method& method) {
  static uint32_t last_selector = UINT32_MAX;
  static Home last_home = Home::machinery;
  if (std::exchange(last_selector, method.selector) != method.selector) {
    last_home = home_of_class(author_of(*method.owner));
  }
  return last_home;
}

bool keeps_house_for_threads(const Method& method) {
  return method.owner->name == "java/lang/ThreadGroup" ||
         (method.owner->name == "java/lang/Thread" && starts_with_any(method.name, {"start", "join", "next", "exit"}));
}

uint64_t hash_text(uint64_t hash, std::string_view text) {
  for (const char c : text) hash = hash * 0x100000001B3 + static_cast<uint8_t>(c);
  return hash;
}

Point keyed(Point point, const Method& method, unsigned bci, std::string_view detail = {}) {
  uint64_t hash = bci + 1;
  for (const std::string_view part :
       {std::string_view(author_of(*method.owner).name), method.name, method.descriptor}) {
    hash = hash_text(hash, part);
  }
  point.key = static_cast<uint32_t>(scramble(hash_text(hash, detail))) | 1;
  return point;
}

bool counts_plain_accesses(Point& point) {
  point.needs_caller = point.home == Home::class_library;
  return point.home == Home::program || point.home == Home::class_library;
}

void classify_field(Point& point, const Method& method, const Field& field, bool is_store) {
  point.field = &field;
  point.kind = is_store ? Kind::write : Kind::read;
  if (field.is(acc::kStatic) != (point.target == Target::static_field)) {
    point.kind = Kind::none;
  } else if (method.name == "get" && method.owner->name == "java/lang/ref/Reference") {
    point.kind = Kind::referent;
    point.needs_caller = true;
  } else if (!field.is(acc::kVolatile)) {
    // A final field of the program's can be seen before it is set, if its object escapes from the constructor.
    const bool is_settled = field.is(acc::kFinal) && (field.is(acc::kStatic | acc::kSynthetic) ||
                                                      point.home != Home::program || field.owner->is_hidden);
    if (is_settled || !counts_plain_accesses(point)) point.kind = Kind::none;
  }
}

void classify_unsafe_call(Point& point, const MemberRef& callee) {
  const Method* method = find_known_class(kUnsafeName).declared_method(callee.name, callee.descriptor);
  if (method == nullptr || !method->is(acc::kNative)) return;
  if (callee.name.ends_with("park")) point.kind = Kind::signal;
  if (!callee.descriptor.starts_with("(Ljava/lang/Object;J")) return;
  point.target = Target::unsafe;
  point.operands = parameter_count(callee.descriptor);
  if (callee.name.starts_with("compareAnd")) {
    point.kind = Kind::update;
  } else if (callee.name.ends_with("Volatile")) {
    point.kind = callee.name.starts_with("put") ? Kind::write : Kind::read;
  }
}

void classify_call(Point& point, const ConstantPool& pool) {
  const MemberRef callee = pool.member(point.constant);
  const std::string_view owner = pool.class_name(callee.class_index), name = callee.name;
  const bool is_from_user = point.home == Home::program || point.home == Home::skipped;
  if (owner == kUnsafeName) return classify_unsafe_call(point, callee);
  if ((callee.descriptor == "()V" && (name == "notify" || name == "notifyAll")) ||
      (owner == "java/lang/Object" && name == "wait" && callee.descriptor == "(J)V") ||
      (owner == "java/lang/Thread" && (name == "start0" || name == "interrupt0")) ||
      (owner == "java/lang/Shutdown" && name == "halt0")) {
    point.kind = Kind::signal;
  } else if ((owner == "java/lang/System" && (name == "nanoTime" || name == "currentTimeMillis")) ||
             name == "getNanoTimeAdjustment") {
    point.kind = Kind::clock;
  } else if (owner == "java/lang/System" && name == "arraycopy") {
    point.target = Target::object;
    point.operands = 3;
    if (parameter_count(callee.descriptor) == 5 && counts_plain_accesses(point)) point.kind = Kind::write;
  } else if (is_from_user) {
    // Any call will do, since a class of the program's can inherit from one of the JDK's.
    point.kind = point.home == Home::program ? Kind::program_call : Kind::skipped_call;
  }
}

}  // namespace

bool is_users(const Class& cls) {
  const Origin* origin = author_of(cls).origin;
  return origin != nullptr && origin->maker == Origin::Maker::user;
}

std::optional<Point> point_before(const Method& method, unsigned bci, Opcode opcode, unsigned constant) {
  Point point{.home = home_of(method), .constant = static_cast<uint16_t>(constant)};
  point.is_housekeeping = keeps_house_for_threads(method);
  std::string_view detail;
  if (is_between(opcode, Opcode::getstatic, Opcode::putfield)) {
    const bool is_store = opcode == Opcode::putstatic || opcode == Opcode::putfield;
    point.kind = Kind::unresolved;
    point.target = opcode <= Opcode::putstatic ? Target::static_field : Target::field;
    if (point.target == Target::field) point.operands = is_store ? 2 : 1;
    if (const Field* field = try_resolve_field(*method.owner->version, constant))
      classify_field(point, method, *field, is_store);
  } else if (is_between(opcode, Opcode::iaload, Opcode::saload) ||
             is_between(opcode, Opcode::iastore, Opcode::sastore)) {
    const bool is_store = opcode >= Opcode::iastore;
    point.target = Target::element;
    point.operands = is_store ? 3 : 2;
    if (counts_plain_accesses(point)) point.kind = is_store ? Kind::write : Kind::read;
  } else if (opcode == Opcode::monitorenter || opcode == Opcode::monitorexit) {
    point.kind = opcode == Opcode::monitorenter ? Kind::lock : Kind::unlock;
    point.target = Target::object;
    point.operands = 1;
  } else if (is_between(opcode, Opcode::invokevirtual, Opcode::invokeinterface)) {
    classify_call(point, method.owner->pool());
    detail = method.owner->pool().member(constant).name;  // tells one method reference from another
  }
  return point.kind != Kind::none ? std::optional(keyed(point, method, bci, detail)) : std::nullopt;
}

std::optional<Point> point_at_entry(const Method& method) {
  if (method.name != "<clinit>" || !is_users(*method.owner)) return std::nullopt;
  return keyed({.kind = Kind::initializer, .home = home_of(method)}, method, 0, "entry");
}

void resolve(Point& point) {
  const Position position = *CallStack(current_thread->stack);
  const Linkage linkage;
  const Field* field = nullptr;
  if (!attempt([&] { field = &resolve_field(*position.method->owner->version, point.constant); })) {
    take_exception();  // the access itself raises it again
    point.kind = Kind::none;
    return;
  }
  const auto opcode = static_cast<Opcode>(position.method->code_attribute().bytecode[position.bci]);
  classify_field(point, *position.method, *field, opcode == Opcode::putstatic || opcode == Opcode::putfield);
}

Access access_of(const Point& point, const Slot* fp) {
  if (point.target == Target::none) return {};
  if (point.target == Target::static_field)
    return {nullptr, 0, reinterpret_cast<uintptr_t>(point.field->static_address())};
  auto* object = fp[point.object].as<Object*>();
  const auto start = reinterpret_cast<uintptr_t>(object);
  if (object == nullptr) return {};
  if (point.target == Target::object) return {object, 0, start};
  if (point.target == Target::field) return {object, 0, start + point.field->offset};
  if (point.target == Target::unsafe) {
    const auto offset = fp[point.index].as<int64_t>();
    return {object, offset, reinterpret_cast<uintptr_t>(unsafe_address(object, offset))};
  }
  const auto index = fp[point.index].as<int32_t>();
  if (index < 0 || index >= as_array(object)->length) return {object, index};
  const size_t size = size_of(object->cls().component->type);
  return {object, index, start + Array::data_offset(size) + size * index};
}

}  // namespace peep::vm::explore
