// How answers refer to a thread or a frame. Most virtual threads have no name, so they are given their Java id.
#pragma once

#include <string>

#include "stats/plumbing/json_writer.h"

namespace peep::vm {

struct Actor;
struct Object;
struct Position;

// "NAME" #SERIAL, and for a virtual thread (virtual, Java id ID). Both are escaped for a terminal.
std::string thread_as_text(const Actor& thread);
// The same without the serial, which only a live thread has.
std::string thread_object_as_text(Object* java_thread);

// {"id", "name"}, and for a virtual thread "virtual" and "java_id". The id is null unless it has begun and not ended.
void write_thread(stats::JsonWriter& json, const Actor& thread);
void write_ended_thread(stats::JsonWriter& json, Object* java_thread);
stats::JsonValue id_of_thread(const Actor& thread);

// {"class", "method", "file", "line", "native"}.
void write_frame(stats::JsonWriter& json, Position position);

}  // namespace peep::vm
