// gc-stress-1: on
import static support.Output.show;
import static support.Threads.awaitState;

/** A thread that waits to enter a monitor has not entered it, as its stack trace shows. */
public class BlockedAtTheDoor {
  static final Object LOCK = new Object();
  static int value;

  static int peek() {
    return value;
  }

  static int read() {
    synchronized (LOCK) {
      return peek();
    }
  }

  static void write(int next) {
    synchronized (LOCK) {
      next++;
      value = next;
    }
  }

  static Thread startBlocked(Runnable body) {
    Thread thread = new Thread(body);
    thread.start();
    awaitState(thread, Thread.State.BLOCKED);
    return thread;
  }

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < 3_000; i++) {
      write(read());
    }
    Thread thread;
    synchronized (LOCK) {
      thread = startBlocked(BlockedAtTheDoor::read);
      show("blocked in", thread.getStackTrace()[0].getMethodName());
    }
    thread.join();
  }
}
