#include "vm/instruments/explore/forking.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "vm/host/io/file_changes.h"
#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/explore/translations.h"
#include "vm/instruments/forks/forks.h"
#include "vm/jdk/common/processes.h"

namespace peep::vm::explore {
namespace {

using stats::Topic;

void become_run(const std::vector<OpenFile>& files) {
  go_on_as_fork(files);
  run->is_forked = true;
  if (run->is_test && run->order.task == stats::Task::survey) note_translations();
  if (run->is_told()) return;
  silence(STDOUT_FILENO);
  silence(STDERR_FILENO);
}

void serve_lane(const std::vector<OpenFile>& files) {
  send_message(run->socket, Topic::ready);
  while (const std::optional<stats::Message> message = stats::receive_message<Topic>(run->socket)) {
    if (message->topic == Topic::shares) {
      for (const auto [key, share, visits] : message->list<stats::SiteShare>()) {
        Site& site = run->sites[key];
        site.share = share;
        site.surveyed_visits = visits;
      }
    } else if (message->topic == Topic::deviations) {
      run->given = message->list<stats::Deviation>();
    } else if (message->topic == Topic::translations) {
      translate_methods(message->list<uintptr_t>());
      stop_counting_calls();
    } else if (message->topic == Topic::highlights) {
      run->highlights = message->list<uint64_t>();
    } else if (message->topic == Topic::order) {
      run->order = message->value<stats::Order>();
      const pid_t child = fork_dependent();
      if (child == 0) return become_run(files);
      int status = 0;
      TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
      send_message(run->socket, Topic::reaped, stats::bytes_of(&status));
      run->given.clear();
      run->highlights.clear();
    }
  }
  _exit(EXIT_SUCCESS);
}

void await_saving(std::string_view change) {
  send_message(run->socket, Topic::changing, change);
  if (!stats::receive_message<Topic>(run->socket)) _exit(EXIT_FAILURE);
}

}  // namespace

void announce_outside_changes() {
  file_changing.listen(await_saving);
  subprocess_started.listen([](pid_t /*child*/, std::span<const std::string> command) {
    if (!may_attach_here(command)) send_message(run->socket, Topic::spawned);
  });
}

void fork_runs(const std::vector<int>& sockets) {
  withdraw_before_forking();
  stop_counting_calls();
  const std::vector<OpenFile> files = list_open_files();
  for (size_t lane = 1; lane < sockets.size(); ++lane) {
    if (fork_dependent() != 0) continue;
    run->socket = sockets[lane];
    break;
  }
  for (const int socket : sockets) {
    if (socket != run->socket) close(socket);
  }
  serve_lane(files);
}

void silence(int descriptor) {
  const int null = open("/dev/null", O_RDWR);
  if (null < 0 || null == descriptor) return;
  dup2(null, descriptor);
  close(null);
}

}  // namespace peep::vm::explore
