#include "tools/monitor/routes.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/numbers.h"
#include "tools/monitor/metrics.h"
#include "tools/monitor/web_files.h"

namespace peep::monitor {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kJson = "application/json";
constexpr int kStillWaiting = 202;
constexpr size_t kFramesPerReply = 4096;

std::string object_json(std::initializer_list<stats::JsonMember> members) {
  std::string text;
  stats::JsonWriter(text).object(members);
  return text;
}

std::string frame_json(const stats::Sample& frame) {
  std::string text;
  stats::JsonWriter json(text);
  json.begin_object({.comma = ","});
  stats::write_counter_members(json, frame);
  json.end();
  return text;
}

template <typename Value>
Value body_member(const Request& request, const char* name, std::optional<Value> if_absent = {}) {
  try {
    const auto body = nlohmann::json::parse(request.body);
    return if_absent ? body.value(name, *if_absent) : body.at(name).get<Value>();
  } catch (const nlohmann::json::exception&) {
    throw Refusal(Refusal::kBadRequest, fmt::format("the body is not a JSON object with a proper \"{}\"", name));
  }
}

size_t first_wanted(const Request& request) {
  const std::string text = request.has_param("from") ? request.get_param_value("from") : "0";
  const std::optional<size_t> first = stats::parse_integer<size_t>(text);
  if (!first) throw Refusal(Refusal::kBadRequest, "\"from\" is not a whole number");
  return *first;
}

// Last, because it takes every address that is left.
void add_page(Server& server, Audience* audience = nullptr) {
  server.Get(server.root() + "(.{0,200})", [audience](const Request& request, Response& response) {
    const std::string name = request.matches[1].length() == 0 ? "index.html" : request.matches[1].str();
    const std::optional<std::string_view> text = find_web_file(name);
    if (!text) throw Refusal(Refusal::kNotFound, "there is nothing to GET here");
    if (audience != nullptr) audience->note_loading();
    response.set_content(text->data(), text->size(), content_type_of(name));
  });
}

// The pid may be another VM's by now.
void require_running(const LiveVm& vm) {
  if (vm.history.has_ended()) throw Refusal(Refusal::kGone, "the program has ended");
}

std::string target_json(const LiveVm& vm) {
  const std::optional<stats::Snapshot> snapshot = vm.history.read();
  std::error_code ignored;
  return object_json({{"kind", "live"},
                      {"name", snapshot ? snapshot->command : "Java program"},
                      {"pid", vm.pid},
                      {"folder", std::filesystem::current_path(ignored).string()},
                      {"ends_with_program", vm.ends_with_program}});
}

// A dangling link takes a name too. In a folder that cannot be read, the write itself will say so.
template <class Name>
std::string first_free_name(Name name_of_number) {
  std::error_code ignored;
  int number = 1;
  while (exists(std::filesystem::symlink_status(name_of_number(number), ignored))) ++number;
  return name_of_number(number);
}

std::string free_names_json(pid_t pid) {
  const auto dump = [&](int number) {
    return number == 1 ? fmt::format("peep-{}.hprof", pid) : fmt::format("peep-{}-{}.hprof", pid, number);
  };
  const auto trace = [&](int number) { return fmt::format("peep-{}-{}.trace", pid, number); };
  return object_json({{"dump", first_free_name(dump)}, {"trace", first_free_name(trace)}});
}

}  // namespace

void add_routes(Server& server, LiveVm& vm) {
  const std::string api = server.root() + "api/";
  server.Get("/metrics", [&](const Request&, Response& response) {
    response.set_content(format_metrics(vm.history.has_ended() ? std::nullopt : vm.history.read()), kMetricsType);
  });
  server.Get(api + "target", [&](const Request&, Response& response) { response.set_content(target_json(vm), kJson); });
  server.Get(api + "samples", [&](const Request& request, Response& response) {
    response.set_content(vm.history.json_from(first_wanted(request)), kJson);
    vm.audience.note_reading();
  });
  server.Get(api + "names",
             [&](const Request&, Response& response) { response.set_content(free_names_json(vm.pid), kJson); });
  server.Post(api + "ask", [&](const Request& request, Response& response) {
    require_running(vm);
    const std::optional<std::string> answer = vm.client.ask(body_member<Words>(request, "words"));
    if (!answer) response.status = kStillWaiting;
    response.set_content(answer.value_or("null"), kJson);
  });
  server.Post(api + "command", [&](const Request& request, Response& response) {
    require_running(vm);
    response.set_content(vm.client.command(body_member<Words>(request, "words")), kPlainText);
    vm.history.sample();  // So that a paused overview can draw the outcome.
  });
  server.Post(api + "watch", [&](const Request& request, Response&) {
    const std::chrono::seconds lease(body_member<int64_t>(request, "seconds", OpenViews::kLongestLease.count()));
    vm.views.set(body_member<std::string>(request, "tab"), body_member<std::string>(request, "view"), lease);
  });
  add_page(server, &vm.audience);
}

void add_routes(Server& server, const Recording& recording) {
  const std::string api = server.root() + "api/";
  server.Get("/metrics",
             [](const Request&, Response&) { throw Refusal(Refusal::kNotFound, "a recording has no metrics"); });
  server.Get(api + "target", [&](const Request&, Response& response) {
    response.set_content(object_json({{"kind", "recording"}, {"name", recording.path}}), kJson);
  });
  server.Get(api + "samples", [&](const Request& request, Response& response) {
    size_t next = first_wanted(request);
    std::vector<std::string> frames;
    for (; next < recording.frames.size() && frames.size() < kFramesPerReply; ++next) {
      frames.push_back(frame_json(recording.frames[next]));
    }
    response.set_content(batch_json("ended", "", next, frames), kJson);
  });
  add_page(server);
}

}  // namespace peep::monitor
