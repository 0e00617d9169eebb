#include "vm/instruments/forks/forks.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "vm/host/waiting/mailbox.h"
#include "vm/host/waiting/poller.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/report/run_report.h"
#include "vm/jdk/common/processes.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

void let_services_settle() {
  constexpr int kMostTurns = 100;
  for (int turn = 0; turn < kMostTurns && !runnable_threads().empty(); ++turn) {
    yield();
    give_way();
  }
}

void withdraw_before_forking() {
  attach::close_socket();
  write_last_output();
  abandon_publishing();
  std::fflush(nullptr);
}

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
      std::error_code unreadable;
      const std::string path =
          status.st_nlink != 0 ? std::filesystem::read_symlink(link_to(descriptor), unreadable) : "";
      files.push_back({descriptor, lseek(descriptor, 0, SEEK_CUR), path});
    }
  }
  closedir(folder);
  return files;
}

// A fork shares each file's offset, so two runs that read one jar would get each other's bytes. If an earlier run has
// deleted the file, the tool has put a new one in its place.
void take_own_offset(const OpenFile& file) {
  struct stat status {};
  const bool is_replaced = fstat(file.descriptor, &status) == 0 && status.st_nlink == 0 && !file.path.empty();
  const int own =
      open((is_replaced ? file.path : link_to(file.descriptor)).c_str(), fcntl(file.descriptor, F_GETFL) & ~O_NOFOLLOW);
  if (own >= 0) {
    dup3(own, file.descriptor, (fcntl(file.descriptor, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0);
    close(own);
  }
  lseek(file.descriptor, file.offset, SEEK_SET);
}

void go_on_as_fork(const std::vector<OpenFile>& files) {
  for (const OpenFile& file : files) take_own_offset(file);
  renew_poller();
  Mailbox::renew_all();
  adopt_os_thread();
  renew_own_process_handle();
}

}  // namespace peep::vm
