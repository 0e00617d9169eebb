// gc-stress-1: on
import static support.Output.show;
import static support.Threads.awaitState;
import static support.Threads.start;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import support.Threads;

/** Interrupts each way of blocking, before it starts and while it lasts. */
public class Interrupts {
  static final Object lock = new Object();

  static void block(String label, Threads.Body blocker) throws Exception {
    try {
      blocker.run();
      show(label, "returned, flag", Thread.interrupted());
    } catch (InterruptedException e) {
      show(label, e, "flag", Thread.interrupted());
    }
  }

  static void check(String label, Thread.State state, Threads.Body blocker) throws Exception {
    Thread.currentThread().interrupt();
    block(label + ", before", blocker);
    Thread thread = start(() -> block(label + ", during", blocker));
    awaitState(thread, state);
    thread.interrupt();
    thread.join();
  }

  static void waitFor(long millis) throws InterruptedException {
    synchronized (lock) {
      try {
        lock.wait(millis);
      } finally {
        show("  holds the lock", Thread.holdsLock(lock));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    check("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
    check("wait", Thread.State.WAITING, () -> waitFor(0));
    check("timed wait", Thread.State.TIMED_WAITING, () -> waitFor(Long.MAX_VALUE));
    check("join", Thread.State.WAITING, Thread.currentThread()::join);
    check("latch", Thread.State.WAITING, new CountDownLatch(1)::await);
    check(
        "park",
        Thread.State.WAITING,
        () -> {
          do {
            LockSupport.park();
          } while (!Thread.currentThread().isInterrupted());
        });

    Thread entering;
    synchronized (lock) {
      entering =
          start(
              () -> {
                synchronized (lock) {
                  show("entered with flag", Thread.currentThread().isInterrupted());
                }
              });
      awaitState(entering, Thread.State.BLOCKED);
      entering.interrupt();
      Thread.sleep(10);
      show("a monitor entry ignores interrupts", entering.getState());
    }
    entering.join();
  }
}
