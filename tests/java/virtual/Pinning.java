// jdk: 21+
// java-flags: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import support.Threads;
import support.Virtual;

/** With one carrier, a second virtual thread runs only if the first has unmounted. That differs by JDK. */
public class Pinning {
  static final Object lock = new Object();
  static volatile CountDownLatch gate;

  static class Initialized {
    static {
      stay();
    }

    static void touch() {}
  }

  public static void stay() {
    try {
      gate.await();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static synchronized void stayInMethod() {
    stay();
  }

  static void check(String label, Thread.State state, Threads.Body body, Threads.Body release) throws Exception {
    gate = new CountDownLatch(1);
    Thread first = Virtual.startUntil(state, body);
    // The state shows a moment before the thread is off its carrier, whose name is then no longer in its own.
    Thread.sleep(50);
    boolean isPinned = first.toString().contains("@");
    Thread second = Virtual.start(() -> {});
    show(label, isPinned, second.join(isPinned ? Duration.ofMillis(20) : Duration.ofMinutes(1)));
    release.run();
    first.join();
    second.join();
  }

  static void check(String label, Threads.Body body) throws Exception {
    check(label, Thread.State.WAITING, body, () -> gate.countDown());
  }

  static void checkEntry() throws Exception {
    CountDownLatch held = new CountDownLatch(1);
    CountDownLatch done = new CountDownLatch(1);
    Threads.start(() -> {
      synchronized (lock) {
        held.countDown();
        done.await();
      }
    });
    held.await();
    Threads.Body enter = () -> {
      synchronized (lock) {
        gate = null;
      }
    };
    check("entering", Thread.State.BLOCKED, enter, done::countDown);
  }

  public static void main(String[] arguments) throws Exception {
    check("plain", Pinning::stay);
    check("in a block", () -> {
      synchronized (lock) {
        stay();
      }
    });
    check("in a method", Pinning::stayInMethod);
    check("after a block", () -> {
      synchronized (lock) {
        Thread.yield();
      }
      stay();
    });
    check("with a ReentrantLock", () -> {
      new ReentrantLock().lock();
      stay();
    });
    check("in an initialiser", () -> Initialized.touch());
    check("through reflection", () -> Pinning.class.getMethod("stay").invoke(null));
    check("through a handle", () -> {
      try {
        MethodHandles.lookup().findStatic(Pinning.class, "stay", MethodType.methodType(void.class)).invokeExact();
      } catch (Throwable t) {
        throw new AssertionError(t);
      }
    });
    check("in a stack walk", () -> StackWalker.getInstance().walk(frames -> { stay(); return null; }));
    checkEntry();
    Threads.Body await = () -> {
      synchronized (lock) {
        lock.wait();
      }
    };
    check("waiting", Thread.State.WAITING, await, () -> {
      synchronized (lock) {
        lock.notify();
      }
    });
  }
}
