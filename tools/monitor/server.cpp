#include "tools/monitor/server.h"

#include <fmt/format.h>
#include <sys/random.h>

#include <array>
#include <climits>

#include "stats/plumbing/descriptor.h"
#include "tools/monitor/connection.h"

namespace peep::monitor {
namespace {

constexpr size_t kWorkerThreads = 32;
constexpr size_t kMaxBodyBytes = 4096;

const httplib::Headers kSafetyHeaders = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
     "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"}};

std::string random_token() {
  std::array<uint8_t, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) stats::throw_errno("cannot make a token");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Takes as long however much of `prefix` matches.
bool starts_with_secret(std::string_view text, std::string_view prefix) {
  if (text.size() < prefix.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < prefix.size(); ++i) difference |= text[i] ^ prefix[i];
  return difference == 0;
}

// The name or address in a Host header. Its port may be a tunnel's, so it says nothing.
std::string without_port(std::string host) {
  if (const size_t colon = host.find_last_not_of("0123456789"); colon != std::string::npos && host[colon] == ':') {
    host.erase(colon);
  }
  return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

std::string machine_name() {
  char name[HOST_NAME_MAX + 1] = {};
  gethostname(name, HOST_NAME_MAX);
  return name;
}

bool is_wildcard(const std::string& host) { return host == "0.0.0.0" || host == "::"; }

void explain_exception(const httplib::Request& /*request*/, httplib::Response& response, std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const std::exception& error) {
    const auto* refusal = dynamic_cast<const Refusal*>(&error);
    response.status = refusal != nullptr ? refusal->status : 500;
    response.set_content(error.what() + std::string("\n"), kPlainText);
  }
}

}  // namespace

Server::Server(std::string host, int port) : host_(std::move(host)), port_(port), root_("/" + random_token() + "/") {
  new_task_queue = [] { return new httplib::ThreadPool(kWorkerThreads); };
  set_default_headers(kSafetyHeaders);
  set_exception_handler(explain_exception);
  set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& /*response*/) {
    admit(request);
    return HandlerResponse::Unhandled;
  });
  set_tcp_nodelay(true);
  // The library's SO_REUSEPORT would let two monitors share a port without a word.
  set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });

  errno = 0;
  port_ = port == 0 ? bind_to_any_port(host_) : bind_to_port(host_, port) ? port : -1;
  if (port_ < 0) {
    const bool is_explained = errno == EADDRINUSE || errno == EACCES;
    throw std::runtime_error(fmt::format("cannot listen on {}{}: {}", host_,
                                         port == 0 ? "" : fmt::format(" port {}", port),
                                         is_explained ? std::strerror(errno) : "it is not an address of this machine"));
  }
  ::listen(svr_sock_, SOMAXCONN);  // The library's queue of 5 overflows as the page loads.
}

std::string Server::url() const {
  const std::string name = is_wildcard(host_) ? machine_name() : host_;
  return fmt::format("http://{}:{}{}", name.find(':') == std::string::npos ? name : "[" + name + "]", port_, root_);
}

// Another site can point a name of its own at this machine, and a browser then lets it read the replies.
bool Server::is_own_host(const httplib::Request& request) const {
  if (request.get_header_value_count("Host") != 1) return false;
  const std::string name = without_port(request.get_header_value("Host"));
  const auto is = [&](const std::string& own) { return strcasecmp(name.c_str(), own.c_str()) == 0; };
  return is("localhost") || is("127.0.0.1") || is("::1") || is(host_) || is(request.local_addr) ||
         "::ffff:" + name == request.local_addr || (is_wildcard(host_) && is(machine_name()));
}

void Server::admit(const httplib::Request& request) const {
  if (!is_own_host(request)) throw Refusal(Refusal::kForbidden, "the Host header names another machine");
  if (request.has_header("Origin") &&
      request.get_header_value("Origin") != "http://" + request.get_header_value("Host")) {
    throw Refusal(Refusal::kForbidden, "the request comes from another site");
  }
  if (request.path != "/metrics" && !starts_with_secret(request.path, root_)) {
    throw Refusal(Refusal::kForbidden, "the token is missing or wrong: open the whole URL that the monitor printed");
  }
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
    throw Refusal(Refusal::kBadRequest, "a body must be plain, with a Content-Length");
  }
  if (std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) > kMaxBodyBytes) {
    throw Refusal(Refusal::kTooLarge, fmt::format("a body may have at most {} bytes", kMaxBodyBytes));
  }
}

// One request to a connection, so the unread body of a refused one is never taken for another.
bool Server::process_and_close_socket(socket_t socket) {
  Connection connection{stats::Descriptor(socket)};
  bool is_closed = false;
  const auto simplify = [](httplib::Request& request) {
    request.headers.erase("Accept-Encoding");  // Brotli would cost more than everything else together.
    request.ranges.clear();
  };
  // Debian 12's library asks the stream for its addresses, and Debian 13's must be told them.
  const auto serve = [&](auto& server) {
    if constexpr (requires { server.process_request(connection, true, is_closed, simplify); }) {
      return server.process_request(connection, /*close_connection=*/true, is_closed, simplify);
    } else {
      std::string address;
      int port = 0;
      connection.get_local_ip_and_port(address, port);
      return server.process_request(connection, /*remote_addr=*/"", /*remote_port=*/0, address, port,
                                    /*close_connection=*/true, is_closed, simplify);
    }
  };
  return serve(*this);
}

}  // namespace peep::monitor
