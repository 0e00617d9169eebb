#include "vm/instruments/explore/forking.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "vm/host/waiting/mailbox.h"
#include "vm/host/waiting/poller.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/report/run_report.h"
#include "vm/jdk/common/processes.h"
#include "vm/runtime/process/vm_process.h"

namespace peep::vm::explore {
namespace {

using stats::Topic;

struct OpenFile {
  int descriptor;
  off_t offset;
};

// Returns 0 in the child, which dies with its parent.
pid_t fork_dependent() {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) {
    std::perror("peep: cannot fork");
    _exit(EXIT_FAILURE);
  }
  if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) _exit(EXIT_FAILURE);
  return child;
}

std::vector<OpenFile> list_open_files() {
  std::vector<OpenFile> files;
  DIR* folder = opendir("/proc/self/fd");
  if (folder == nullptr) return files;
  while (const dirent* entry = readdir(folder)) {
    const int descriptor = std::atoi(entry->d_name);
    struct stat status {};
    if (descriptor > STDERR_FILENO && descriptor != dirfd(folder) && fstat(descriptor, &status) == 0 &&
        (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
      files.push_back({descriptor, lseek(descriptor, 0, SEEK_CUR)});
    }
  }
  closedir(folder);
  return files;
}

// A fork shares each file's offset, so two runs that read one jar would get each other's bytes.
void take_own_offset(const OpenFile& file) {
  const int own =
      open(("/proc/self/fd/" + std::to_string(file.descriptor)).c_str(), fcntl(file.descriptor, F_GETFL) & ~O_NOFOLLOW);
  if (own >= 0) {
    dup3(own, file.descriptor, (fcntl(file.descriptor, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0);
    close(own);
  }
  lseek(file.descriptor, file.offset, SEEK_SET);
}

void become_run(const std::vector<OpenFile>& files) {
  run->is_forked = true;
  for (const OpenFile& file : files) take_own_offset(file);
  renew_poller();
  Mailbox::renew_all();
  adopt_os_thread();
  renew_own_process_handle();
  if (run->is_told()) return;
  silence(STDOUT_FILENO);
  silence(STDERR_FILENO);
}

void serve_lane(const std::vector<OpenFile>& files) {
  send_message(run->socket, Topic::ready);
  while (const std::optional<stats::Message> message = stats::receive_message(run->socket)) {
    if (message->topic == Topic::shares) {
      for (const auto [key, share, visits] : message->list<stats::SiteShare>()) {
        Site& site = run->sites[key];
        site.share = share;
        site.surveyed_visits = visits;
      }
    } else if (message->topic == Topic::deviations) {
      run->given = message->list<stats::Deviation>();
    } else {
      run->order = message->value<stats::Order>();
      const pid_t child = fork_dependent();
      if (child == 0) return become_run(files);
      int status = 0;
      TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
      send_message(run->socket, Topic::reaped, stats::bytes_of(&status));
      run->given.clear();
    }
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace

void fork_runs(const std::vector<int>& sockets) {
  // From here on no process of this VM answers for the program, so the page and the sockets go.
  attach::close_socket();
  write_last_output();
  abandon_publishing();
  std::fflush(nullptr);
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
