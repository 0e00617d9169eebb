#include "vm/instruments/suite/lessons.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_set>

#include "interp/translate/translation.h"
#include "stats/suite/protocol.h"
#include "vm/classfile/bytecode.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm::suite {
namespace {

// Its class's name follows it.
struct Lesson {
  enum class Kind : uint16_t { load, translate, link_call_site };

  Loader* loader;  // a permanent one, which the parent has at the same address
  Kind kind;
  uint16_t version = 0, method = 0, bci = 0;
};
static_assert(std::has_unique_object_representations_v<Lesson>, "lessons are compared as bytes");

struct Notes {
  std::vector<std::string> lessons;
  std::map<Loader*, size_t> loaders;  // with how many classes each knew at the fork
};
using HeardOnce = std::unordered_set<std::string>;

void note_lesson(const Lesson& lesson, std::string_view class_name) {
  lasting<Notes>().lessons.push_back(std::string(stats::bytes_of(&lesson)).append(class_name));
}

void note_body(Lesson::Kind kind, const Body& body, unsigned bci) {
  const Class& cls = *body.method.owner;
  if (!lasting<Notes>().loaders.contains(cls.loader) || cls.is_hidden || body.method.index() >= cls.methods.size())
    return;
  note_lesson(
      {cls.loader, kind, body.version.number, static_cast<uint16_t>(body.method.index()), static_cast<uint16_t>(bci)},
      cls.name);
}

// Making a lambda's object can initialise its interfaces.
bool may_run_users_initializer(const Class& caller, std::string_view call_site_type) {
  Class& made = load_descriptor(caller, return_descriptor(call_site_type));
  const auto has_one = [](Class* cls) { return is_subject(*cls) && cls->declared_method("<clinit>") != nullptr; };
  return has_one(&made) || std::ranges::any_of(made.all_interfaces, has_one);
}

void link_ahead(Method& method, unsigned bci) {
  const Class& cls = *method.owner;
  const std::shared_ptr version = cls.version;
  const Bytecode call = decode(method.code_attribute().bytecode, bci);
  if (landmarks::has_harmless_bootstrap(cls.file(), call.operand) &&
      !may_run_users_initializer(cls, cls.pool().dynamic(call.operand).descriptor)) {
    link_call_site(method.current_body(), bci, call.operand);
  }
}

void follow(const Lesson& lesson, std::string_view class_name) {
  Class* cls = find_class(*lesson.loader, class_name);
  // An agent may have changed it in the fork.
  if (cls == nullptr || lesson.kind == Lesson::Kind::load || cls->version->number != lesson.version) return;
  link(*cls);
  Method& method = cls->methods.at(lesson.method);
  if (lesson.kind == Lesson::Kind::translate) return engine::translate_ahead(method);
  link_ahead(method, lesson.bci);
}

}  // namespace

void begin_noting_lessons() {
  lasting<Notes>().loaders[&boot_loader()] = boot_loader().classes.size();
  for (const auto& loader : loaders()) {
    if (loader->is_permanent) lasting<Notes>().loaders[&*loader] = loader->classes.size();
  }
  events::translating.listen([](Translation& translation) {
    const Body& body = *translation.graph().scopes[0].body;
    if (body.code() == nullptr) note_body(Lesson::Kind::translate, body, 0);
  });
  events::call_site_linking.listen(
      [](const Body& body, unsigned bci) { note_body(Lesson::Kind::link_call_site, body, bci); });
}

std::string noted_lessons() {
  for (const auto& [loader, known] : lasting<Notes>().loaders) {
    if (loader->classes.size() == known) continue;
    for (const auto& [name, cls] : loader->classes) note_lesson({loader, Lesson::Kind::load}, name);
  }
  return stats::suite::pack_fields(lasting<Notes>().lessons);
}

void learn(std::string_view lessons) {
  const Linkage linkage;
  for (const std::string& bytes : stats::suite::unpack_fields(lessons)) {
    Lesson lesson{};
    std::memcpy(&lesson, bytes.data(), sizeof lesson);
    const std::string_view name = std::string_view(bytes).substr(sizeof lesson);
    if (lesson.kind == Lesson::Kind::load && lesson.loader->loaded(name) != nullptr) continue;
    if (lasting<HeardOnce>().insert(bytes).second) continue;
    if (!attempt([&] { follow(lesson, name); })) take_exception();
  }
}

}  // namespace peep::vm::suite
