#include "vm/instruments/heap/census/heap_stats.h"

#include <fmt/core.h>

#include <cstdio>
#include <stdexcept>
#include <utility>
#include <vector>

#include "stats/plumbing/spare_memory.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/requests/requests.h"
#include "vm/instruments/requests/string_start.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"

namespace peep::vm {
namespace {

struct Tally {
  uint64_t count = 0;
  uint64_t bytes = 0;
};

std::string instance_as_text(Object* object) {
  std::string line = fmt::format("{} size: {} @{}", stats::escape_for_terminal(object->cls().java_name()),
                                 size_of(object), static_cast<void*>(object));
  if (has_text(object)) line += " \"" + stats::escape_for_terminal(string_text(object)) + "\"";
  if (object->cls().is_array()) line += fmt::format(" length: {}", as_array(object)->length);
  return line + "\n";
}

std::string instance_as_json(Object* object) {
  std::string item =
      fmt::format(R"({{"class": {}, "bytes": {}, "address": {})", stats::json_string(object->cls().java_name()),
                  size_of(object), reinterpret_cast<uintptr_t>(object));
  if (has_text(object)) item += R"(, "text": )" + stats::json_string(string_text(object));
  if (object->cls().is_array()) item += fmt::format(R"(, "length": {})", as_array(object)->length);
  return item + "}";
}

const RequestKind kHeapRequest("heap", [](const stats::Request& request, std::string& reply) {
  const bool instances = request.words.size() == 2 && request.words[1] == "instances";
  if (request.words.size() > 1 && !instances) throw std::runtime_error("this VM does not know that request");
  write_heap_stats({.instances = instances, .as_json = request.as_json}, [&](std::string_view text) {
    stats::check_reply_growth(reply.size(), reply.size() + text.size());
    reply += text;
  });
});

}  // namespace

void write_heap_stats(const HeapStatsRequest& request, const std::function<void(std::string_view)>& write) {
  std::string_view separator;
  const auto write_item = [&](const std::string& item) {
    write(std::exchange(separator, ", "));
    write(item);
  };

  if (request.as_json) write("{");
  if (request.instances) {
    write(request.as_json ? R"("instances": [)" : "Instances in heap:\n");
    walk_heap(request.start, [&](Object* object) {
      request.as_json ? write_item(instance_as_json(object)) : write(instance_as_text(object));
    });
    if (request.as_json) write("], ");
  }

  std::vector<Tally> tallies(class_id_limit());
  walk_heap(request.start, [&](Object* object) {
    ++tallies[object->class_id].count;
    tallies[object->class_id].bytes += size_of(object);
  });
  separator = {};
  write(request.as_json ? R"("classes": [)" : "Class:\t Count: \t Bytes:\n");
  for_each_class([&](const Class& cls) {
    const auto [count, bytes] = tallies[cls.id];
    if (count == 0) return;
    if (request.as_json) {
      write_item(fmt::format(R"({{"class": {}, "count": {}, "bytes": {}}})", stats::json_string(cls.java_name()), count,
                             bytes));
    } else {
      write(fmt::format("{}: \t{} \t{}\n", stats::escape_for_terminal(cls.java_name()), count, bytes));
    }
  });
  if (request.as_json) write("]}\n");
}

void print_heap_stats(const HeapStatsRequest& request) {
  write_heap_stats(request, [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
  std::fflush(stdout);
}

}  // namespace peep::vm
