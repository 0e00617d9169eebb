// libc's calls that wait for an event, for green threads. Each behaves as its namesake, but parks instead of blocking.
#pragma once

#include <poll.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/wait.h>

namespace peep::vm::green {

int poll(pollfd* descriptors, nfds_t count, int timeout_millis);
int epoll_wait(int descriptor, epoll_event* events, int capacity, int timeout_millis);

pid_t waitpid(pid_t child, int* status, int options);
int waitid(idtype_t kind, id_t child, siginfo_t* info, int options);

// Only the commands that take a lock wait.
int fcntl(int descriptor, int command, void* argument);

// By the program's clock.
int nanosleep(const timespec* duration, timespec* remaining);

// The JDK uses these two only to throw a thread out of a blocking call, so they name green threads.
pthread_t pthread_self();
int pthread_kill(pthread_t thread, int signal);

}  // namespace peep::vm::green
