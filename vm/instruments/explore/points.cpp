#include "vm/instruments/explore/points.h"

#include <utility>

#include "vm/instruments/explore/run.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/memory_model.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm::explore {
namespace {

using Kind = Point::Kind;
using Target = Point::Target;
using Home = Point::Home;

Home home_of_class(const Class& cls) {
  if (is_in_focus(cls) && !(run->is_test && is_users(cls) && !is_subject(cls))) return Home::program;
  if (is_users(cls)) return Home::skipped;
  return landmarks::is_machinery(cls) || cls.name.starts_with("peep/") ? Home::machinery : Home::class_library;
}

Home home_of(const Method& method) {
  static uint32_t last_selector = UINT32_MAX;
  static Home last_home = Home::machinery;
  if (std::exchange(last_selector, method.selector) != method.selector) {
    last_home = home_of_class(author_of(*method.owner));
  }
  return last_home;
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
  point.is_subjects = point.home <= Home::skipped && is_subject(author_of(*method.owner));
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
  } else if (landmarks::reads_referent(method)) {
    point.kind = Kind::referent;
    point.needs_caller = true;
  } else if (!field.is(acc::kVolatile)) {
    // A final field of the program's can be seen before it is set, if its object escapes from the constructor.
    const bool is_settled = field.is(acc::kFinal) && (field.is(acc::kStatic | acc::kSynthetic) ||
                                                      point.home != Home::program || field.owner->is_hidden);
    if (is_settled || !counts_plain_accesses(point)) point.kind = Kind::none;
  }
}

void classify_call(Point& point, const ConstantPool& pool) {
  using landmarks::Call;
  const MemberRef callee = pool.member(point.constant);
  const auto access_through_unsafe = [&](Kind kind) {
    point.kind = kind;
    point.target = Target::unsafe;
    point.operands = parameter_count(callee.descriptor);
    point.type = landmarks::memory_call(pool.class_name(callee.class_index), callee).type;
  };
  if (point.home == Home::program && landmarks::registers_cleaner(pool.class_name(callee.class_index), callee)) {
    run->has_cleanups = true;
  }
  switch (landmarks::kind_of_call(pool.class_name(callee.class_index), callee)) {
    case Call::volatile_read:
      return access_through_unsafe(Kind::read);
    case Call::volatile_write:
      return access_through_unsafe(Kind::write);
    case Call::atomic_update:
      return access_through_unsafe(Kind::update);
    case Call::signal:
      point.kind = Kind::signal;
      return;
    case Call::clock:
      point.kind = Kind::clock;
      return;
    case Call::array_copy:
      point.target = Target::object;
      point.operands = 3;
      if (parameter_count(callee.descriptor) == 5 && counts_plain_accesses(point)) point.kind = Kind::write;
      return;
    case Call::ordinary:
      // Any call will do, since a class of the program's can inherit from one of the JDK's.
      if (point.home == Home::program) point.kind = Kind::program_call;
      if (point.home == Home::skipped) point.kind = Kind::skipped_call;
      return;
    case Call::unordered:
      return;
  }
}

}  // namespace

std::optional<Point> point_before(const Body& body, unsigned bci, Opcode opcode, unsigned constant) {
  const Method& method = body.method;
  Point point{.home = home_of(method), .constant = static_cast<uint16_t>(constant)};
  point.is_housekeeping = release->keeps_house_for_threads(method);
  std::string_view detail;
  if (is_between(opcode, Opcode::getstatic, Opcode::putfield)) {
    const bool is_store = opcode == Opcode::putstatic || opcode == Opcode::putfield;
    point.kind = Kind::unresolved;
    point.target = opcode <= Opcode::putstatic ? Target::static_field : Target::field;
    if (point.target == Target::field) point.operands = is_store ? 2 : 1;
    if (const Field* field = try_resolve_field(body.version, constant)) classify_field(point, method, *field, is_store);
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
  } else if (opcode == Opcode::invokevirtual && landmarks::reads_referent(method)) {
    // In some JDKs it asks a native method.
    point.kind = Kind::referent;
    point.needs_caller = true;
    point.target = Target::object;
    point.operands = 1;
  } else if (is_between(opcode, Opcode::invokevirtual, Opcode::invokeinterface)) {
    classify_call(point, body.version.pool());
    detail = body.version.pool().member(constant).name;  // tells one method reference from another
  }
  return point.kind != Kind::none ? std::optional(keyed(point, method, bci, detail)) : std::nullopt;
}

std::optional<Point> point_at_entry(const Method& method) {
  run->has_cleanups |= method.is_constructor() && method.owner->has_finalizer && is_subject(*method.owner);
  if (landmarks::reports_uncaught(method)) return Point{.kind = Kind::uncaught};
  if (landmarks::is_virtual_yield(method)) return Point{.kind = Kind::virtual_yield};
  if (method.name != "<clinit>" || !is_users(*method.owner)) return std::nullopt;
  return keyed({.kind = Kind::initializer, .home = home_of(method)}, method, 0, "entry");
}

const Body& running_body() { return *current_thread->stack.top().code()->scopes[0].body; }

void resolve(Point& point) {
  const Position position = *CallStack(current_thread->stack);
  const Linkage linkage;
  const Field* field = nullptr;
  if (!attempt([&] { field = &resolve_field(running_body().version, point.constant); })) {
    take_exception();  // the access itself raises it again
    point.kind = Kind::none;
    return;
  }
  const auto opcode = static_cast<Opcode>(running_body().code_attribute().bytecode[position.bci]);
  classify_field(point, *position.method, *field, opcode == Opcode::putstatic || opcode == Opcode::putfield);
}

uint32_t key_of_choice(const Method& method, unsigned bci) { return keyed({}, method, bci, "choice").key; }

Variable variable_of(const Point& point, const Slot* fp) {
  const Access access = access_of(point, fp);
  if (access.address == 0 || point.target == Target::object) return {access.object};
  if (point.target == Target::unsafe) return Variable::through_unsafe(access.object, access.index, point.type);
  return point.target == Target::element
             ? Variable::of_element(as_array(access.object), static_cast<int32_t>(access.index))
             : Variable::of_field(access.object, *point.field);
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
