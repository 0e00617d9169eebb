#include "tools/monitor/routes.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "stats/counters/sample_text.h"
#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "tools/monitor/metrics.h"
#include "tools/monitor/web_files.h"

namespace peep::monitor {
namespace {

using httplib::Request;
using httplib::Response;
using Json = nlohmann::ordered_json;

constexpr const char* kJson = "application/json";
constexpr int kStillWaiting = 202;
constexpr size_t kFramesPerReply = 4096;

// A path or a command may hold any bytes, and a JSON value only UTF-8.
Json text_value(std::string_view bytes) { return Json::parse(stats::json_string(bytes)); }

// On one line, with a space after each colon and comma, as the VM's replies are.
std::string reply_text(const Json& reply) {
  std::string text;
  for (const char c : reply.dump(/*indent=*/0)) {
    if (c != '\n') {
      text += c;
    } else if (text.ends_with(',')) {
      text += ' ';
    }
  }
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
  return reply_text({{"kind", "live"},
                     {"name", text_value(snapshot ? snapshot->command : "Java program")},
                     {"pid", vm.pid},
                     {"folder", text_value(std::filesystem::current_path(ignored).string())},
                     {"ends_with_program", vm.ends_with_program}});
}

// A dangling link takes a name too. In a folder that cannot be read, the write itself will say so.
template <class Name>
Json first_free_name(Name name_of_number) {
  std::error_code ignored;
  int number = 1;
  while (exists(std::filesystem::symlink_status(name_of_number(number), ignored))) ++number;
  return text_value(name_of_number(number));
}

std::string free_names_json(pid_t pid) {
  const auto dump = [&](int number) {
    return number == 1 ? fmt::format("peep-{}.hprof", pid) : fmt::format("peep-{}-{}.hprof", pid, number);
  };
  const auto trace = [&](int number) { return fmt::format("peep-{}-{}.trace", pid, number); };
  return reply_text({{"dump", first_free_name(dump)}, {"trace", first_free_name(trace)}});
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
    response.set_content(reply_text({{"kind", "recording"}, {"name", text_value(recording.path)}}), kJson);
  });
  server.Get(api + "samples", [&](const Request& request, Response& response) {
    size_t next = first_wanted(request);
    std::vector<std::string> frames;
    for (; next < recording.frames.size() && frames.size() < kFramesPerReply; ++next) {
      frames.push_back("{" + stats::format_json_members(recording.frames[next], ",") + "}");
    }
    response.set_content(batch_json("ended", "", next, frames), kJson);
  });
  add_page(server);
}

}  // namespace peep::monitor
