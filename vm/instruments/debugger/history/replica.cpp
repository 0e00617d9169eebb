#include "vm/instruments/debugger/history/replica.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <vector>

#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/debugger/history/own_files.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/debugger/history/sharing.h"
#include "vm/instruments/debugger/wire/connection.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/vm_process.h"

namespace peep::vm::debugger {
namespace {

using stats::Descriptor;

int own_channel = -1;  // in a replica
pid_t original_process = 0;
struct EndingReplicas : std::vector<pid_t> {};

struct Channel {
  Channel() {
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    near = out_of_the_way(Descriptor(ends[0]));
    far = out_of_the_way(Descriptor(ends[1]));
  }

  // The new replica's first word is its pid.
  std::shared_ptr<Replica> await_replica() {
    far = {};
    const std::optional<stats::MessageOn<Order>> greeting = stats::receive_message<Order>(near.get());
    return greeting ? std::make_shared<Replica>(std::move(near), greeting->value<pid_t>()) : nullptr;
  }

  Descriptor near, far;
};

// One byte, and a descriptor with it.
struct Parcel {
  Parcel() = default;
  Parcel(const Parcel&) = delete;

  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr message{nullptr, 0, &data, 1, control, sizeof control, 0};

  cmsghdr* header() { return reinterpret_cast<cmsghdr*>(control); }
};

void send_descriptor(int socket, int descriptor) {
  Parcel parcel;
  parcel.header()->cmsg_level = SOL_SOCKET;
  parcel.header()->cmsg_type = SCM_RIGHTS;
  parcel.header()->cmsg_len = CMSG_LEN(sizeof descriptor);
  std::memcpy(CMSG_DATA(parcel.header()), &descriptor, sizeof descriptor);
  TEMP_FAILURE_RETRY(sendmsg(socket, &parcel.message, MSG_NOSIGNAL));
}

Descriptor receive_descriptor(int socket) {
  Parcel parcel;
  int descriptor = -1;
  if (recvmsg(socket, &parcel.message, 0) == 1 && parcel.message.msg_controllen != 0) {
    std::memcpy(&descriptor, CMSG_DATA(parcel.header()), sizeof descriptor);
  }
  return Descriptor(descriptor);
}

void greet() {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != original_process) go_astray();
  adopt_os_thread();
  send_answer(stats::bytes_of(&vm_process_id));
}

// It must write no report, remove no file of the VM's, and heed no signal that is meant for that.
void cut_off() {
  cut_descriptors(own_channel);
  abandon_publishing();
  note_mapped_files();
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  events::vm_ending = {};
  events::vm_ending.listen([](Ending& /*ending*/) { go_astray(); });
  events::giving_up = {};
  std::atexit(go_astray);
}

// So that the VM reaps it, even if this process has ended.
pid_t fork_sibling() { return static_cast<pid_t>(syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0)); }

void reap_replicas(int options) {
  std::erase_if(lasting<EndingReplicas>(), [&](pid_t pid) { return waitpid(pid, nullptr, options) != 0; });
}

}  // namespace

std::shared_ptr<Replica> Replica::of_this_process() {
  original_process = getpid();
  Channel channel;
  if (!channel.near) return nullptr;
  const pid_t child = fork_sparing_nursery(::fork);
  if (child != 0) {
    std::shared_ptr<Replica> replica = channel.await_replica();
    if (replica == nullptr && child > 0) lasting<EndingReplicas>().push_back(child);
    return replica;
  }
  own_channel = fcntl(channel.far.get(), F_DUPFD, channel.far.get());
  cut_off();
  greet();
  return nullptr;
}

Replica::~Replica() {
  if (is_replica()) return;
  kill(pid_, SIGKILL);
  lasting<EndingReplicas>().push_back(pid_);
  reap_replicas(WNOHANG);
}

std::shared_ptr<Replica> Replica::fork() const {
  Channel channel;
  if (!channel.near) return nullptr;
  tell(Order::fork);
  send_descriptor(descriptor(), channel.far.get());
  return channel.await_replica();
}

void Replica::tell(Order order, std::string_view bytes) const { stats::send_message(descriptor(), order, bytes); }

std::optional<std::string> Replica::await_answer() const {
  std::optional<stats::MessageOn<Order>> answer = stats::receive_message<Order>(descriptor());
  return answer ? std::optional(std::move(answer->bytes)) : std::nullopt;
}

std::optional<std::string> Replica::ask(Order order, std::string_view bytes) const {
  tell(order, bytes);
  return await_answer();
}

void await_ended_replicas() { reap_replicas(0); }

bool is_replica() { return own_channel >= 0; }

stats::MessageOn<Order> await_order() {
  for (;;) {
    std::optional<stats::MessageOn<Order>> order = stats::receive_message<Order>(own_channel);
    if (!order) go_astray();
    if (order->topic != Order::fork) return std::move(*order);
    const Descriptor channel = receive_descriptor(own_channel);
    if (!channel || fork_sparing_nursery(fork_sibling) != 0) continue;
    dup2(channel.get(), own_channel);
    greet();
  }
}

void send_answer(std::string_view bytes) { stats::send_message(own_channel, Order::answer, bytes); }

void vacate_descriptor(int number) {
  if (number == own_channel) own_channel = fcntl(own_channel, F_DUPFD, number);
}

}  // namespace peep::vm::debugger
