// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import support.NativeLibrary;
import support.Threads;

/** Each monitor in a ThreadInfo names the frame that took it. */
@SuppressWarnings("deprecation") // JDK 17 has only Thread.getId.
public class LockedMonitors {
  static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
  static final Object A = new StringBuilder(), B = new int[0], C = new Object();
  static volatile boolean flag;

  static void describe(String label, ThreadInfo info) {
    show(label, Arrays.stream(info.getLockedMonitors()).map(held -> {
      StackTraceElement frame = held.getLockedStackFrame();
      return held.getClassName() + (frame == null ? "" : " in " + frame.getMethodName() + ":" + frame.getLineNumber());
    }).toList());
  }

  static ThreadInfo infoOf(Thread thread) {
    return BEAN.getThreadInfo(new long[] {thread.getId()}, true, false)[0];
  }

  static void here(String label) {
    describe(label, infoOf(Thread.currentThread()));
  }

  static synchronized void nested(long wide, double wider) {
    here("static method");
    synchronized (A) {
      synchronized (B) {
        new LockedMonitors().recursive(2);
      }
      here("after the inner block");
      try {
        synchronized (C) {
          throw new IllegalStateException();
        }
      } catch (IllegalStateException e) {
        here("in a handler");
      }
    }
    here("after both");
  }

  synchronized void recursive(int depth) {
    if (depth > 0) {
      recursive(depth - 1);
      return;
    }
    synchronized (A) {
      here("taken again");
    }
  }

  static void reassigned(Object lock) {
    synchronized (lock) {
      lock = B;
      here("reassigned to " + lock.getClass().getName());
    }
  }

  /** More than the VM keeps without real monitors. */
  static void many(int count) {
    synchronized (count % 2 == 0 ? new Object() : new int[0]) {
      if (count == 0) {
        show("depths", Arrays.stream(infoOf(Thread.currentThread()).getLockedMonitors())
            .map(held -> held.getClassName() + held.getLockedStackDepth()).toList());
      } else {
        many(count - 1);
      }
    }
  }

  static void leaf(boolean last) {
    if (last) {
      here("under inlined calls");
    }
  }

  static void middle(boolean last) {
    leaf(last);
  }

  static void hot(boolean last) {
    synchronized (A) {
      middle(last);
    }
  }

  static void otherThreads() throws InterruptedException {
    Thread waiter = Threads.start(() -> {
      synchronized (B) {
        synchronized (A) {
          while (!flag) {
            A.wait();
          }
        }
      }
    });
    Threads.awaitState(waiter, Thread.State.WAITING);
    describe("waiting", infoOf(waiter));
    Thread blocked;
    synchronized (LockedMonitors.class) {
      blocked = Threads.start(() -> {
        synchronized (C) {
          enterClass();
        }
      });
      Threads.awaitState(blocked, Thread.State.BLOCKED);
      describe("blocked", infoOf(blocked));
      describe("past the depth", BEAN.getThreadInfo(new long[] {blocked.getId()}, true, false, 1)[0]);
    }
    synchronized (A) {
      flag = true;
      A.notify();
    }
    waiter.join();
    blocked.join();
  }

  static synchronized void enterClass() {}

  static void spinning() throws InterruptedException {
    CountDownLatch inside = new CountDownLatch(1);
    Thread spinner = Threads.start(() -> {
      synchronized (B) {
        inside.countDown();
        while (flag) {}
      }
    });
    inside.await();
    while (infoOf(spinner).getStackTrace()[0].getClassName().startsWith("java.")) {
      Thread.yield();
    }
    show("spinning", infoOf(spinner).getLockedMonitors()[0].getLockedStackDepth());
    flag = false;
    spinner.join();
  }

  public static void main(String[] args) throws InterruptedException {
    here("none");
    attempt("thread 0", () -> BEAN.getThreadInfo(new long[] {0}, true, false));
    nested(1, 2);
    reassigned(A);
    many(11);
    for (int i = 5000; i >= 0; i--) {
      hot(i == 0);
    }
    otherThreads();
    spinning();
    NativeLibrary.load();
    JniArguments.runLocked(() -> here("native method"));
    JniLifetimes.runLocked(A, () -> here("MonitorEnter"));
  }
}
