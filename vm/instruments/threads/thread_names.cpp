#include "vm/instruments/threads/thread_names.h"

#include <fmt/core.h>

#include "stats/plumbing/text.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

std::string virtual_mark(Object* java_thread) {
  return release->is_virtual_thread(java_thread) ? fmt::format(" (virtual, Java id {})", java_thread->get(thread_id))
                                                 : "";
}

void write_reference(stats::JsonWriter& json, const stats::JsonValue& id, const std::string& name,
                     Object* java_thread) {
  json.begin_object();
  json.members({{"id", id}, {"name", name}});
  if (release->is_virtual_thread(java_thread))
    json.members({{"virtual", true}, {"java_id", java_thread->get(thread_id)}});
  json.end();
}

}  // namespace

std::string thread_as_text(const Actor& thread) {
  if (is_yet_to_run(thread)) return thread_object_as_text(thread.java_object());
  return fmt::format("\"{}\" #{}{}", stats::escape_for_terminal(name_of(thread)), thread.serial,
                     virtual_mark(thread.java_object()));
}

std::string thread_object_as_text(Object* java_thread) {
  return fmt::format("\"{}\"{}", stats::escape_for_terminal(string_text(java_thread->get(thread_name))),
                     virtual_mark(java_thread));
}

void write_thread(stats::JsonWriter& json, const Actor& thread) {
  write_reference(json, id_of_thread(thread), name_of(thread), thread.java_object());
}

void write_ended_thread(stats::JsonWriter& json, Object* java_thread) {
  write_reference(json, nullptr, string_text(java_thread->get(thread_name)), java_thread);
}

stats::JsonValue id_of_thread(const Actor& thread) {
  return is_yet_to_run(thread) ? stats::JsonValue(nullptr) : thread.serial;
}

void write_frame(stats::JsonWriter& json, Position position) {
  const Method& method = *position.method;
  const int line = position.line();
  json.object({{"class", method.owner->java_name()},
               {"method", method.name},
               {"file", stats::JsonValue::null_if_empty(position.source_file())},
               {"line", line < 0 ? stats::JsonValue(nullptr) : line},
               {"native", method.is(acc::kNative)}});
}

}  // namespace peep::vm
