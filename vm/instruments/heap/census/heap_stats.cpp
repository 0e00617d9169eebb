#include "vm/instruments/heap/census/heap_stats.h"

#include <fmt/core.h>

#include <cstdio>
#include <functional>
#include <stdexcept>

#include "stats/plumbing/spare_memory.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/walk/string_start.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"

namespace peep::vm {
namespace {

std::string instance_as_text(Object* object) {
  std::string line = fmt::format("{} size: {} @{}", stats::escape_for_terminal(object->cls().java_name()),
                                 size_of(object), static_cast<void*>(object));
  if (has_text(object)) line += " \"" + stats::escape_for_terminal(string_text(object)) + "\"";
  if (object->cls().is_array()) line += fmt::format(" length: {}", as_array(object)->length);
  return line + "\n";
}

void write_instance(stats::JsonWriter& json, Object* object) {
  json.begin_object();
  json.members({{"class", object->cls().java_name()},
                {"bytes", size_of(object)},
                {"address", reinterpret_cast<uintptr_t>(object)}});
  if (has_text(object)) json.member("text", string_text(object));
  if (object->cls().is_array()) json.member("length", as_array(object)->length);
  json.end();
}

// Visits the classes that have objects from `start` on.
void for_each_share(Object* start, const std::function<void(const Class&, const Census::Share&)>& visit) {
  const Census census(start);
  for_each_class([&](const Class& cls) {
    if (census[cls.id].count != 0) visit(cls, census[cls.id]);
  });
}

void write_as_text(const HeapStatsRequest& request, const std::function<void(std::string_view)>& write) {
  if (request.instances) {
    write("Instances in heap:\n");
    walk_heap(request.start, [&](Object* object) { write(instance_as_text(object)); });
  }
  write("Class:\t Count: \t Bytes:\n");
  for_each_share(request.start, [&](const Class& cls, const Census::Share& share) {
    write(fmt::format("{}: \t{} \t{}\n", stats::escape_for_terminal(cls.java_name()), share.count, share.bytes));
  });
}

void reply_as_json(bool with_instances, std::string& reply) {
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    if (with_instances) {
      json.name("instances").begin_array();
      walk_heap(nullptr, [&](Object* object) {
        const size_t bytes_before = reply.size();
        write_instance(json, object);
        stats::check_reply_growth(bytes_before, reply.size());
      });
      json.end();
    }
    json.name("classes").begin_array();
    for_each_share(nullptr, [&](const Class& cls, const Census::Share& share) {
      json.object({{"class", cls.java_name()}, {"count", share.count}, {"bytes", share.bytes}});
    });
    json.end();
  });
}

const RequestKind kHeapRequest("heap", [](const stats::Request& request, std::string& reply) {
  const bool instances = request.words.size() == 2 && request.words[1] == "instances";
  if (request.words.size() > 1 && !instances) throw std::runtime_error("this VM does not know that request");
  if (request.as_json) return reply_as_json(instances, reply);
  write_as_text({.instances = instances}, [&](std::string_view text) {
    stats::check_reply_growth(reply.size(), reply.size() + text.size());
    reply += text;
  });
});

}  // namespace

void print_heap_stats(const HeapStatsRequest& request) {
  write_as_text(request, [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
  std::fflush(stdout);
}

}  // namespace peep::vm
