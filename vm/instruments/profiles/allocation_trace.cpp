#include "vm/instruments/profiles/allocation_trace.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "gc/fates.h"
#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "vm/host/io/holding.h"
#include "vm/instruments/profiles/allocations.h"
#include "vm/runtime/events.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

constexpr size_t kTraceBufferBytes = 64 * gc::kKiB;

struct Trace {
  struct Traced {
    Ref object;
    uint32_t row;
    uint64_t id;
  };

  void flush() {
    if (error == 0 && !write_holding_vm(file.get(), buffer)) error = errno;
    buffer.clear();
  }

  // The class, method, file and line.
  const std::string& columns_of(uint32_t row) {
    if (row >= columns.size()) columns.resize(row + 1);
    if (!columns[row].empty()) return columns[row];
    const AllocationKey& key = lasting<AllocationRows>().at(row).key;
    const Place& place = place_of(key.place);
    const MethodRecord method = place.stack != kNoStack ? method_record(place.charged_method()) : MethodRecord{};
    const ChargedLine line = describe_line(place.line);
    return columns[row] = fmt::format(
               "{}\t{}\t{}\t{}", stats::escape_for_terminal(name_text(key.cls)),
               place.stack != kNoStack ? stats::escape_for_terminal(method.qualified_name()) : "(unmonitored)",
               stats::escape_for_terminal(line.other_file.empty() ? method.file : line.other_file), line.number);
  }

  void write_line(char event, const Traced& traced, size_t bytes) {
    if (error != 0) return;
    fmt::format_to(std::back_inserter(buffer), "{}\t{}\t{}\t{}\n", event, traced.id, bytes, columns_of(traced.row));
    ++lines;
    if (buffer.size() >= kTraceBufferBytes) flush();
  }

  std::string path;
  stats::Descriptor file;
  std::string buffer;
  int error = 0;
  uint64_t lines = 0, last_id = 0;
  std::vector<Traced> objects;  // in the heap's order
  std::vector<std::string> columns;
};

void trace_allocation(Object* object, size_t bytes, uint32_t row) {
  auto& trace = lasting<Trace>();
  if (trace.error != 0 || lasting<AllocationRows>().at(row).key.is_listed == 0) return;
  trace.objects.push_back({gc::ref_of(object), row, ++trace.last_id});
  trace.write_line('A', trace.objects.back(), bytes);
}

void trace_deaths(const gc::Fates& fates) {
  auto& trace = lasting<Trace>();
  const auto collected = std::ranges::lower_bound(trace.objects, fates.collected().begin, {}, &Trace::Traced::object);
  auto kept = collected;
  for (const Trace::Traced& traced : std::span(collected, trace.objects.end())) {
    if (const Ref destination = fates.destination(traced.object); destination != Ref::null) {
      *kept++ = {destination, traced.row, traced.id};
    } else {
      trace.write_line('D', traced, shaped_size(object_at(traced.object)));
    }
  }
  trace.objects.erase(kept, trace.objects.end());
  trace.flush();
}

}  // namespace

void start_trace(const std::string& path, bool may_replace) {
  auto& trace = lasting<Trace>();
  if (is_tracing) throw std::runtime_error("a trace is being written already, to " + trace.path);
  stats::Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (may_replace ? O_TRUNC : O_EXCL), 0666));
  if (!file || fcntl(file.get(), F_SETFL, O_NONBLOCK) != 0) stats::throw_errno("cannot write the trace " + path);
  trace = {};
  trace.path = path;
  trace.file = std::move(file);
  trace.buffer = "# peep allocation trace 1: event, id, bytes, class, method, file, line\n";
  trace.flush();
  is_tracing = true;
  watch_allocations(true);
  allocated_in_row.listen(trace_allocation);
  events::objects_moving.listen(trace_deaths);
}

void stop_trace() {
  if (!is_tracing) return;
  is_tracing = false;
  watch_allocations(false);
  allocated_in_row.listen(trace_allocation, false);
  events::objects_moving.listen(trace_deaths, false);
  auto& trace = lasting<Trace>();
  trace.flush();
  trace.file = {};
  trace.objects = std::vector<Trace::Traced>();
  if (trace.error != 0) throw std::runtime_error("the trace " + trace.path + " is incomplete: " + trace_failure());
}

const std::string& trace_path() { return lasting<Trace>().path; }

uint64_t trace_lines() { return lasting<Trace>().lines; }

std::string trace_failure() {
  const int error = lasting<Trace>().error;
  return error != 0 ? std::generic_category().message(error) : "";
}

}  // namespace peep::vm
