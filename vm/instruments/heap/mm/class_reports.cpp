#include "vm/instruments/heap/census/class_choice.h"
#include "vm/instruments/heap/census/ranking.h"
#include "vm/instruments/heap/mm/code_ages.h"
#include "vm/instruments/heap/mm/footprint.h"
#include "vm/instruments/heap/mm/reports.h"
#include "vm/instruments/heap/walk/fields.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

// In the order of Class::State.
constexpr std::string_view kClassStates[] = {"defining", "loaded", "linked", "initializing", "initialized", "failed"};

void add_layout(const Class& cls, Answer& answer) {
  if (cls.is_primitive() || cls.is_interface()) return;
  const std::string name = cls.java_name();
  size_t end = 0;
  const auto add = [&](size_t offset, size_t bytes, std::string_view field, std::string_view type) {
    if (offset > end) answer.add_row({end, offset - end, "(padding)", Cell::optional({}), name});
    if (bytes != 0) answer.add_row({offset, bytes, field, Cell::optional(type), name});
    end = offset + bytes;
  };
  add(0, sizeof(Object), "(header)", {});
  if (cls.is_array()) {
    add(sizeof(Object), sizeof(int32_t), "(length)", "int");
    add(shapes[cls.id].base_size, size_of(cls.component->type), "(each element)", cls.component->source_name());
    return;
  }
  for (const Field* field : instance_fields(cls)) {
    add(field->offset, size_of(field->type()), field->name, source_name(field->descriptor));
  }
  add(cls.instance_size, 0, {}, {});
}

}  // namespace

void report_classes(Answer& answer) {
  answer.begin_table("classes", "Classes", {"instance_bytes", "fields", "methods", "state", "loader", "class"});
  for_each_class([&](const Class& cls) {
    if (cls.is_primitive()) return;
    answer.add_row({cls.is_array() || cls.is_interface() ? Cell::optional({}) : Cell(cls.instance_size),
                    std::ranges::count(cls.fields, false, &Field::is_injected), cls.methods.size(),
                    kClassStates[static_cast<size_t>(cls.state)], describe_loader(*cls.loader), cls.java_name()});
  });
}

void report_layouts(std::span<const std::string> class_names, Answer& answer) {
  const std::vector<Class*> classes = choose_classes(class_names);
  answer.begin_table("layouts", "Layouts of instances", {"offset", "bytes", "field", "type", "class"});
  for (const Class* cls : classes) add_layout(*cls, answer);
  if (classes.empty()) for_each_class([&](const Class& cls) { add_layout(cls, answer); });
}

void report_modules(Answer& answer) {
  std::vector<Ranked> ranking;
  for_each_class([&](const Class& cls) {
    if (!cls.is_primitive() && !cls.is_array()) ranking.push_back({metadata_bytes(cls) + code_bytes(cls), cls.id});
  });
  sort_by_weight(ranking);
  answer.begin_table("modules", "Memory of each class, the largest first",
                     {"metadata_bytes", "code_bytes", "library", "class"});
  for (const Ranked& entry : ranking) {
    const Class& cls = *class_table[entry.index];
    answer.add_row({metadata_bytes(cls), code_bytes(cls), cls.origin->name, cls.java_name()});
  }
}

void report_module_ages(Answer& answer) {
  answer.begin_table("module_ages", "Time since each class's code was last seen to run, the coldest first",
                     {"age_ms", "calls", "translated", "optimised", "code_bytes", "class"});
  for (const CodeAge& age : code_ages()) {
    answer.add_row({age.age_millis, age.calls, age.translated_methods, age.optimised_methods, code_bytes(*age.cls),
                    age.cls->java_name()});
  }
}

}  // namespace peep::vm
