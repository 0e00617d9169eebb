#include "vm/host/waiting/mailbox.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <utility>

#include "vm/host/waiting/poller.h"

namespace peep::vm {

bool Mailbox::open() {
  if (is_open()) return true;
  if (!open_pipe()) return false;
  next_ = std::exchange(first_, this);
  return true;
}

bool Mailbox::open_pipe() { return pipe2(ends_.data(), O_CLOEXEC | O_NONBLOCK) == 0; }

void Mailbox::deliver_to(Reader reader) {
  reader_ = reader;
  watch_descriptor(ends_[0], [this] {
    for (Note note; read(ends_[0], &note, sizeof note) == sizeof note;) {
      is_ringing_ = false;
      reader_(note);
    }
  });
}

void Mailbox::post(Note note) const { syscall(SYS_write, ends_[1], &note, sizeof note); }

void Mailbox::ring() const {
  if (!is_ringing_.exchange(true)) post({});
}

void Mailbox::renew_all() {
  for (Mailbox* mailbox = first_; mailbox != nullptr; mailbox = mailbox->next_) {
    for (int& end : mailbox->ends_) close(std::exchange(end, -1));
    // It has just freed the two descriptors that this takes.
    mailbox->open_pipe();
    mailbox->is_ringing_ = false;
    if (mailbox->reader_ != nullptr) mailbox->deliver_to(mailbox->reader_);
  }
}

}  // namespace peep::vm
