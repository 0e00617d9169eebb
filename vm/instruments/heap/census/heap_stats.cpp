#include "vm/instruments/heap/census/heap_stats.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <stdexcept>

#include "stats/plumbing/numbers.h"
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

// Visits the classes that have objects from the request's start on. Returns how many its limit has left out.
size_t for_each_share(const HeapStatsRequest& request,
                      const std::function<void(const Class&, const Census::Share&)>& visit) {
  using enum HeapStatsRequest::Order;
  const Census census(request.start);
  std::vector<const Class*> classes;
  for_each_class([&](const Class& cls) {
    if (census[cls.id].count != 0) classes.push_back(&cls);
  });
  std::ranges::stable_sort(classes, [&](const Class* one, const Class* other) {
    if (request.order == bytes) return census[one->id].bytes > census[other->id].bytes;
    if (request.order == count) return census[one->id].count > census[other->id].count;
    return request.order == name && one->java_name() < other->java_name();
  });
  const size_t listed = std::min(classes.size(), request.most_classes);
  for (const Class* cls : std::span(classes).first(listed)) visit(*cls, census[cls->id]);
  return classes.size() - listed;
}

void write_as_text(const HeapStatsRequest& request, const std::function<void(std::string_view)>& write) {
  if (request.instances) {
    write("Instances in heap:\n");
    walk_heap(request.start, [&](Object* object) { write(instance_as_text(object)); });
  }
  write("Class:\t Count: \t Bytes:\n");
  for_each_share(request, [&](const Class& cls, const Census::Share& share) {
    write(fmt::format("{}: \t{} \t{}\n", stats::escape_for_terminal(cls.java_name()), share.count, share.bytes));
  });
}

void reply_as_json(const HeapStatsRequest& request, std::string& reply) {
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    if (request.instances) {
      json.name("instances").begin_array();
      walk_heap(nullptr, [&](Object* object) {
        const size_t bytes_before = reply.size();
        write_instance(json, object);
        stats::check_reply_growth(bytes_before, reply.size());
      });
      json.end();
    }
    json.name("classes").begin_array();
    const size_t omitted = for_each_share(request, [&](const Class& cls, const Census::Share& share) {
      json.object({{"class", cls.java_name()}, {"count", share.count}, {"bytes", share.bytes}});
    });
    json.end();
    if (request.most_classes != SIZE_MAX) json.member("omitted_classes", omitted);
  });
}

// heap [instances] [bytes|count|name [ROWS]]
HeapStatsRequest read_heap_request(std::span<const std::string> words) {
  HeapStatsRequest request;
  request.instances = !words.empty() && words.front() == "instances";
  if (request.instances) words = words.subspan(1);
  if (words.empty()) return request;
  constexpr std::string_view kOrders[] = {"", "bytes", "count", "name"};
  const auto* order = std::ranges::find(kOrders, words.front());
  const std::optional<size_t> rows = words.size() > 1 ? stats::parse_integer<size_t>(words[1]) : SIZE_MAX;
  if (order == std::end(kOrders) || !rows || words.size() > 2)
    throw std::runtime_error("this VM does not know that request");
  request.order = static_cast<HeapStatsRequest::Order>(order - kOrders);
  request.most_classes = *rows;
  return request;
}

const RequestKind kHeapRequest("heap", [](const stats::Request& request, std::string& reply) {
  const HeapStatsRequest asked = read_heap_request(std::span(request.words).subspan(1));
  if (request.as_json) return reply_as_json(asked, reply);
  write_as_text(asked, [&](std::string_view text) {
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
