// gc-stress-1: on
import static support.Output.show;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import support.Threads;

/** The thread bean's counts, its account of who holds and awaits what, and its deadlock search. */
@SuppressWarnings("deprecation") // JDK 17 has only Thread.getId.
public class ThreadBean {
  static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  static volatile Object sink;

  static Thread daemon(String name, Runnable body) {
    Thread thread = new Thread(body, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  static void counts() throws InterruptedException {
    int live = BEAN.getThreadCount();
    long started = BEAN.getTotalStartedThreadCount();
    BEAN.resetPeakThreadCount();
    CountDownLatch done = new CountDownLatch(1);
    Thread waiter = Threads.start(done::await);
    show("counts", BEAN.getThreadCount() - live, BEAN.getPeakThreadCount() - live,
        BEAN.getTotalStartedThreadCount() - started, BEAN.getThreadCount() - BEAN.getDaemonThreadCount());
    done.countDown();
    waiter.join();
    show("ended", BEAN.getThreadInfo(waiter.getId()), BEAN.getThreadCpuTime(waiter.getId()));
  }

  static void usage() throws InterruptedException {
    long bytes = BEAN.getCurrentThreadAllocatedBytes();
    long nanos = BEAN.getCurrentThreadCpuTime();
    sink = new byte[1_000_000];
    Threads.start(() -> sink = new byte[3_000_000]).join();
    Thread.sleep(500);
    long spent = BEAN.getCurrentThreadCpuTime() - nanos;
    show("usage", (BEAN.getCurrentThreadAllocatedBytes() - bytes) / 1_000_000, spent > 0 && spent < 500_000_000);
  }

  static void showDeadlocks() {
    for (long[] ids : new long[][] {BEAN.findMonitorDeadlockedThreads(), BEAN.findDeadlockedThreads()}) {
      show("deadlocked", ids == null ? null
          : Arrays.stream(BEAN.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList());
    }
  }

  /** One thread holds a monitor and wants a lock, and the other the reverse. */
  static void deadlock() {
    Object monitor = new StringBuilder();
    ReentrantLock lock = new ReentrantLock();
    Thread parked = new Thread(() -> {
      synchronized (monitor) {
        lock.lock();
      }
    }, "parked");
    parked.setDaemon(true);
    Thread blocked = daemon("blocked", () -> {
      lock.lock();
      parked.start();
      Threads.awaitState(parked, Thread.State.WAITING);
      synchronized (monitor) {
        sink = monitor;
      }
    });
    while (BEAN.findDeadlockedThreads() == null) {
      Thread.yield();
    }
    showDeadlocks();
    for (ThreadInfo info : BEAN.getThreadInfo(new long[] {parked.getId(), blocked.getId()}, true, true)) {
      show(info.getThreadName(), info.getThreadState(), info.getLockInfo().getClassName(), info.getLockOwnerName(),
          info.getLockedMonitors().length, info.getLockedSynchronizers().length, info.getStackTrace().length > 0,
          info.getBlockedCount() + info.getWaitedCount() > 0);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    counts();
    usage();
    showDeadlocks();
    deadlock();
    show("dump", Arrays.stream(BEAN.dumpAllThreads(false, false)).anyMatch(info -> info.toString().contains("main(")));
  }
}
