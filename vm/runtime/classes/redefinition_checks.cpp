// What a new version must have in common with its class. The rules are HotSpot's, and so is their order.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/parsing.h"
#include "vm/runtime/classes/redefinition.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/exceptions/format_errors.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

// The superclass comes first.
std::vector<std::string_view> supertype_names(const ClassFile& file) {
  std::vector<std::string_view> names;
  if (file.super_class != 0) names.push_back(file.pool.class_name(file.super_class));
  for (const uint16_t index : file.interfaces) names.push_back(file.pool.class_name(index));
  return names;
}

std::string_view nest_host_name(const ClassFile& file) {
  const std::optional<Bytes> host = file.attribute("NestHost");
  return host ? file.pool.class_name(ByteReader(*host).u2()) : std::string_view();
}

std::multiset<std::string_view> listed_classes(const ClassFile& file, std::string_view attribute) {
  std::multiset<std::string_view> names;
  for (const uint16_t index : file.index_list(file.attributes, attribute)) names.insert(file.pool.class_name(index));
  return names;
}

std::optional<std::vector<NamePair>> record_components_in(const ClassFile& file) {
  const std::optional<Bytes> record = file.attribute("Record");
  if (!record) return std::nullopt;
  ByteReader reader(*record);
  std::vector<NamePair> components(reader.u2());
  for (auto& [name, descriptor] : components) {
    name = file.pool.utf8(reader.u2());
    descriptor = file.pool.utf8(reader.u2());
    static_cast<void>(Attributes(reader));
  }
  return components;
}

bool has_same_relations(const ClassFile& one, const ClassFile& other) {
  return nest_host_name(one) == nest_host_name(other) &&
         listed_classes(one, "NestMembers") == listed_classes(other, "NestMembers") &&
         record_components_in(one) == record_components_in(other) &&
         listed_classes(one, "PermittedSubclasses") == listed_classes(other, "PermittedSubclasses");
}

// Injected fields come last.
bool has_same_fields(const Class& cls, const ClassFile& file) {
  const auto declared_end = std::ranges::find_if(cls.fields, &Field::is_injected);
  return std::equal(cls.fields.begin(), declared_end, file.fields.begin(), file.fields.end(),
                    [](const MemberInfo& one, const MemberInfo& other) {
                      return one.name == other.name && one.descriptor == other.descriptor && one.flags == other.flags;
                    });
}

// Puts them in the class's order. A method may become native, or cease to be.
Refusal match_methods(const Class& cls, std::vector<MemberInfo>& methods) {
  std::map<NamePair, const Method*> unmatched;
  for (const Method& method : cls.methods) unmatched[{method.name, method.descriptor}] = &method;
  std::vector<MemberInfo> ordered(cls.methods.size());
  for (const MemberInfo& info : methods) {
    const auto match = unmatched.extract({info.name, info.descriptor});
    if (!match) return Refusal::method_added;
    if (((match.mapped()->flags ^ info.flags) & ~acc::kNative) != 0) return Refusal::method_modifiers;
    ordered[match.mapped()->index()] = info;
  }
  methods = std::move(ordered);
  return unmatched.empty() ? Refusal::none : Refusal::method_deleted;
}

Refusal compare_with_class(const Class& cls, ClassFile& file) {
  if (supertype_names(cls.file()) != supertype_names(file)) return Refusal::hierarchy;
  if (cls.file().flags != file.flags) return Refusal::class_modifiers;
  if (!has_same_relations(cls.file(), file)) return Refusal::nest_record_or_seal;
  return has_same_fields(cls, file) ? match_methods(cls, file.methods) : Refusal::fields;
}

void read_new_file(ClassVersion& version, std::vector<uint8_t> bytes) {
  const Class& cls = version.owner;
  const Checks checks = checks_for(*cls.loader, /*is_from_image=*/false, /*is_hidden=*/false);
  const ClassFile& file = version.file = parse_class_file(std::move(bytes), checks.format);
  const std::string_view name = file.pool.class_name(file.this_class);
  if (name != cls.name) raise(errors::kNoClassDefFound, cls.name + " (wrong name: " + std::string(name) + ")");
  for (const std::string_view super : supertype_names(file)) {
    if (super == name) raise(errors::kClassCircularity, name);
    load_class(*cls.loader, super);
  }
}

// An agent's code is verified even where its class's was trusted.
void verify_new_file(ClassVersion& version) {
  const Class& cls = version.owner;
  if (version.file.bytes == cls.file().bytes) {
    version.flow_notes = cls.version->flow_notes;
  } else if ((options().verify || options().verify_all) && !library::is_accessor(cls)) {
    engine::verify(version);
  }
}

Refusal refusal_for_bad_file(Object* error) {
  const std::pair<const KnownThrowable&, Refusal> refusals[] = {
      {errors::kUnsupportedClassVersion, Refusal::unsupported_version},
      {errors::kClassFormat, Refusal::bad_format},
      {errors::kClassCircularity, Refusal::circularity},
      {errors::kNoClassDefFound, Refusal::wrong_name}};
  for (const auto& [cls, refusal] : refusals) {
    if (&error->cls() == &*cls) return refusal;
  }
  return Refusal::fails_verification;
}

void print_lines(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) stats::print_message(stats::escape_for_terminal(line));
}

Refusal check_version(ClassVersion& version, std::vector<uint8_t> bytes) {
  Class& cls = version.owner;
  Refusal refusal = Refusal::none;
  Refusal if_raised = Refusal::none;  // then the error says
  const bool has_ended = attempt([&] {
    raising_format_errors([&] { read_new_file(version, std::move(bytes)); });
    if_raised = Refusal::unlinkable_class;
    link(cls);
    if_raised = Refusal::bad_format;
    refusal = raising_format_errors([&] { return compare_with_class(cls, version.file); });
    if_raised = Refusal::fails_verification;
    if (refusal == Refusal::none) verify_new_file(version);
  });
  if (has_ended) return refusal;

  Object* error = take_exception();
  const NoAllocation no_allocation;
  Object* message = error->get(throwable_message);
  const std::string reason = fmt::format("cannot redefine {}: {}: {}", cls.java_name(), error->cls().java_name(),
                                         message != nullptr ? string_text(message) : "");
  PEEP_LOG(class_, "{}", reason);
  if (if_raised == Refusal::fails_verification) print_lines(reason);
  if (if_raised == Refusal::unlinkable_class && is_instance(error, *errors::kNoClassDefFound))
    return Refusal::missing_class;
  if (is_instance(error, *errors::kOutOfMemory)) return Refusal::out_of_memory;
  return if_raised != Refusal::none ? if_raised : refusal_for_bad_file(error);
}

}  // namespace

bool can_be_redefined(const Class& cls) {
  return !cls.is_primitive() && !cls.is_array() && !cls.is_hidden &&
         !(cls.loader->is_boot() && library::is_continuation_class(cls));
}

NewVersion prepare_version(Class& cls, std::vector<uint8_t> bytes) {
  assert(can_be_redefined(cls));
  std::shared_ptr<ClassVersion> version(new ClassVersion{cls});
  const Refusal refusal = check_version(*version, std::move(bytes));
  return {refusal, refusal == Refusal::none ? version : nullptr};
}

}  // namespace peep::vm
