// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import support.Action;
import support.Threads;

/** How often and how long a thread was blocked, and waited. Only lower bounds on times are checked. */
@SuppressWarnings("deprecation") // JDK 17 has only Thread.getId.
public class ContentionTimes {
  static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
  static final Object LOCK = new Object();
  static boolean notified;

  static ThreadInfo after50Millis(Thread thread, Thread.State state) throws InterruptedException {
    Threads.awaitState(thread, state);
    Thread.sleep(55);
    return BEAN.getThreadInfo(thread.getId());
  }

  static void showCountWhenInterrupted(String label, Action waiting) {
    long self = Thread.currentThread().getId();
    long before = BEAN.getThreadInfo(self).getWaitedCount();
    Thread.currentThread().interrupt();
    attempt(label, waiting);
    show("counted", BEAN.getThreadInfo(self).getWaitedCount() - before);
  }

  public static void main(String[] args) throws InterruptedException {
    long self = Thread.currentThread().getId();
    show("off", BEAN.isThreadContentionMonitoringSupported(), BEAN.isThreadContentionMonitoringEnabled(),
        BEAN.getThreadInfo(self).getBlockedTime(), BEAN.getThreadInfo(self).getWaitedTime());
    Thread.sleep(10);
    BEAN.setThreadContentionMonitoringEnabled(true);
    show("on", BEAN.getThreadInfo(self).getWaitedTime());

    CountDownLatch done = new CountDownLatch(1);
    Thread other;
    synchronized (LOCK) {
      other = Threads.start(() -> {
        synchronized (LOCK) {
          while (!notified) {
            LOCK.wait();
          }
        }
        done.await(1, TimeUnit.DAYS);
      });
      ThreadInfo info = after50Millis(other, Thread.State.BLOCKED);
      show("blocked", info.getBlockedCount(), info.getBlockedTime() >= 50, info.getWaitedCount(), info.getWaitedTime());
    }
    ThreadInfo waiting = after50Millis(other, Thread.State.WAITING);
    show("waiting", waiting.getBlockedCount(), waiting.getWaitedCount(), waiting.getWaitedTime() >= 50,
        waiting.getBlockedTime() == after50Millis(other, Thread.State.WAITING).getBlockedTime());
    synchronized (LOCK) {
      notified = true;
      LOCK.notify();
      ThreadInfo info = after50Millis(other, Thread.State.BLOCKED);
      show("notified", info.getBlockedCount(), info.getBlockedTime() - waiting.getBlockedTime() >= 50);
    }
    ThreadInfo parked = after50Millis(other, Thread.State.TIMED_WAITING);
    show("parked", parked.getBlockedCount(), parked.getWaitedCount(), parked.getWaitedTime() >= 150);
    done.countDown();
    other.join();

    show("slept", BEAN.getThreadInfo(self).getWaitedTime() >= 250);
    BEAN.setThreadContentionMonitoringEnabled(false);
    show("off again", BEAN.getThreadInfo(self).getWaitedTime());
    BEAN.setThreadContentionMonitoringEnabled(true);
    show("on again", BEAN.getThreadInfo(self).getWaitedTime());

    showCountWhenInterrupted("sleep", () -> {
      Thread.sleep(1);
      return null;
    });
    showCountWhenInterrupted("park", () -> {
      LockSupport.park();
      return Thread.interrupted();
    });
    showCountWhenInterrupted("wait", () -> {
      synchronized (LOCK) {
        LOCK.wait();
      }
      return null;
    });
  }
}
