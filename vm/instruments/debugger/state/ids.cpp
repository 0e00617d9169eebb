#include "vm/instruments/debugger/state/ids.h"

#include <optional>
#include <set>
#include <unordered_map>

#include "vm/instruments/debugger/state/allocation_numbers.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"

namespace peep::vm::debugger {
namespace {

// An id is an allocation number, or has kOfClass and these parts, from the lowest bit: the class's own id, a member's
// number, and how many classes have had the first before, since one that is unloaded leaves it to another.
constexpr unsigned kMemberShift = 22, kReuseShift = 39, kGenerationShift = 49;
constexpr Id kOfClass = Id{1} << 48, kOfScratch = Id{1} << 62;
constexpr Id kMemberBits = (Id{1} << kReuseShift) - kMaxClasses;
constexpr Id kScratchBits = ~Id{0} << kGenerationShift;
static_assert(kMaxClasses == Id{1} << kMemberShift);

struct Reuses : std::vector<uint16_t> {};  // by class id
struct Aliases : std::unordered_map<Id, Id> {};

struct ScratchIds {
  Id mark;
  uint64_t first_number;
  std::vector<bool> is_older_class;
  std::set<std::string> known_signatures{};
};
ScratchIds* scratch_ids = nullptr;

void check_maker(Id id, Error otherwise) {
  if ((id & kScratchBits) == 0) return;
  require(is_made_in_scratch(id), otherwise);
  require(is_scratch(), Error::needs_scratch);
  require((id & kScratchBits) == scratch_ids->mark, otherwise);
}

template <class Member>
Member& member_with(Id id, std::vector<Member> Class::*members, Error otherwise) {
  check_maker(id, otherwise);
  Class* owner = find_class_with(id & ~kMemberBits);
  const size_t index = ((id & kMemberBits) >> kMemberShift) - 1;
  require(owner != nullptr && index < (owner->*members).size(), otherwise);
  return (owner->*members)[index];
}

}  // namespace

const Id kUnavailable = kOfClass - 1;

Id id_of(Object* object) {
  if (object == nullptr) return 0;
  if (&object->cls() == &*class_class) return id_of(class_of_mirror(object));
  const uint64_t number = allocation_number_of(*object);
  return is_scratch() && number >= scratch_ids->first_number ? number | scratch_ids->mark : number;
}

Id id_of(const Class& cls) {
  const Id reuses = cls.id < lasting<Reuses>().size() ? lasting<Reuses>()[cls.id] : 0;
  const Id id = kOfClass | (reuses << kReuseShift & (kOfClass - 1)) | cls.id;
  if (!is_scratch() || (cls.id < scratch_ids->is_older_class.size() && scratch_ids->is_older_class[cls.id])) return id;
  scratch_ids->known_signatures.insert(signature_of(cls));
  return id | scratch_ids->mark;
}

Id id_of(const Method& method) { return id_of(*method.owner) | ((method.index() + 1) << kMemberShift & kMemberBits); }

Id id_of(const Field& field) {
  return id_of(*field.owner) | static_cast<Id>(&field - field.owner->fields.data() + 1) << kMemberShift;
}

bool is_of_class(Id id) { return (id & kOfClass) != 0; }

Object* object_with(Id id) {
  if (id == 0) return nullptr;
  if (has_alias(id)) id = lasting<Aliases>()[id];
  check_maker(id, Error::invalid_object);
  if (is_of_class(id)) {
    Class* cls = find_class_with(id);
    require(cls != nullptr, Error::invalid_object);
    require(cls->mirror != Ref::null || is_scratch(), Error::needs_scratch);
    return mirror_of(*cls);
  }
  Object* object = object_numbered(id & ~kScratchBits);
  require(object != nullptr && id_of(object) == id, Error::invalid_object);
  return object;
}

Object* instance_with(Id id, const Class& cls, Error error) {
  Object* object = object_with(id);
  require(is_instance(object, cls), error);
  return object;
}

Class* find_class_with(Id id) {
  Class* cls = class_table[id % kMaxClasses];
  return cls != nullptr && cls->state != Class::State::defining && id_of(*cls) == id ? cls : nullptr;
}

Class& class_with(Id id) {
  check_maker(id, Error::invalid_class);
  Class* cls = find_class_with(id);
  require(cls != nullptr, Error::invalid_class);
  return *cls;
}

Method& method_with(Id id) { return member_with(id, &Class::methods, Error::invalid_method); }

Field& field_with(Id id) {
  Field& field = member_with(id, &Class::fields, Error::invalid_field);
  require(!field.is_injected, Error::invalid_field);
  return field;
}

void retire_id_of(const Class& cls) {
  lasting<Reuses>().resize(class_id_limit());
  ++lasting<Reuses>()[cls.id];
}

void add_alias(Id alias, Id own) { lasting<Aliases>()[alias] = own; }

bool has_alias(Id id) { return lasting<Aliases>().contains(id); }

void begin_scratch_ids(uint64_t generation) {
  std::vector<bool> is_loaded(class_id_limit());
  for_each_class([&](const Class& cls) { is_loaded[cls.id] = true; });
  const Id mark = kOfScratch | (generation << kGenerationShift & (kOfScratch - 1));
  scratch_ids = new ScratchIds{mark, next_allocation_number(), std::move(is_loaded)};
}

bool is_scratch() { return scratch_ids != nullptr; }

bool is_made_in_scratch(Id id) { return (id & kOfScratch) != 0; }

std::vector<std::string> signatures_known_in_scratch() {
  return {scratch_ids->known_signatures.begin(), scratch_ids->known_signatures.end()};
}

std::string signature_of(const Class& cls) {
  if (cls.is_array()) return "[" + signature_of(*cls.component);
  if (cls.is_primitive()) return {static_cast<char>(cls.type)};
  std::string signature = "L" + cls.name + ";";
  if (cls.is_hidden) signature[signature.rfind('+')] = '.';
  return signature;
}

}  // namespace peep::vm::debugger
