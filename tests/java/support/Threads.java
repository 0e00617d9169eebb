package support;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Starts threads and waits for them to get somewhere, without depending on the clock. */
public final class Threads {
  /** A thread's work. */
  public interface Body {
    void run() throws Exception;
  }

  private Threads() {}

  /** Starts a thread. An exception that escapes its body ends the whole test with status 1. */
  public static Thread start(Body body) {
    Thread thread =
        new Thread(
            () -> {
              try {
                body.run();
              } catch (Throwable t) {
                t.printStackTrace();
                Runtime.getRuntime().halt(1);
              }
            });
    thread.start();
    return thread;
  }

  /** Blocks for a moment, so that other threads run. */
  public static void nap() {
    LockSupport.parkNanos(2_000_000);
  }

  /** Counts the latch down, and waits for the others to. */
  public static void meet(CountDownLatch latch) {
    latch.countDown();
    while (latch.getCount() > 0) {
      nap();
    }
  }

  public static void awaitState(Thread thread, Thread.State state) {
    while (thread.getState() != state) {
      Thread.yield();
    }
  }
}
