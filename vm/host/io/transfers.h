// libc's calls that move data, for green threads. Each behaves as its namesake, but parks instead of blocking.
// None changes the mode of a pipe or a terminal, which other processes may share.
#pragma once

#include <sys/socket.h>
#include <sys/uio.h>

namespace peep::vm::green {

ssize_t read(int descriptor, void* buffer, size_t size);
ssize_t readv(int descriptor, const iovec* buffers, int count);
ssize_t recv(int descriptor, void* buffer, size_t size, int flags);
ssize_t recvfrom(int descriptor, void* buffer, size_t size, int flags, sockaddr* sender, socklen_t* sender_size);
ssize_t recvmsg(int descriptor, msghdr* message, int flags);

ssize_t write(int descriptor, const void* buffer, size_t size);
ssize_t writev(int descriptor, const iovec* buffers, int count);
ssize_t send(int descriptor, const void* buffer, size_t size, int flags);
ssize_t sendto(int descriptor, const void* buffer, size_t size, int flags, const sockaddr* target,
               socklen_t target_size);
ssize_t sendmsg(int descriptor, const msghdr* message, int flags);
ssize_t sendfile(int target, int source, off_t* offset, size_t size);

int accept(int descriptor, sockaddr* peer, socklen_t* peer_size);
int accept4(int descriptor, sockaddr* peer, socklen_t* peer_size, int flags);
int connect(int descriptor, const sockaddr* peer, socklen_t peer_size);

}  // namespace peep::vm::green
