// For JniWaits: the calls in which an event loop waits.
#include <poll.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "shorthand.h"

enum { kPatienceMillis = 10000 };

NATIVE(jint, JniWaits_newEvent) { return eventfd(0, 0); }

NATIVE(void, JniWaits_signal, jint event) { eventfd_write(event, 1); }

NATIVE(jint, JniWaits_awaitWithPoll, jint event) {
  struct pollfd entry = {event, POLLIN, 0};
  return poll(&entry, 1, kPatienceMillis);
}

NATIVE(jint, JniWaits_awaitWithEpoll, jint event) {
  const int epoll = epoll_create1(0);
  struct epoll_event entry = {.events = EPOLLIN};
  epoll_ctl(epoll, EPOLL_CTL_ADD, event, &entry);
  const int ready = epoll_wait(epoll, &entry, 1, kPatienceMillis);
  close(epoll);
  return ready;
}

NATIVE(jint, JniWaits_pauseUnderLock) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  const int ready = poll(NULL, 0, 20);
  pthread_mutex_unlock(&lock);
  return ready;
}
