import static com.sun.squawk.VM.Stats.STAT_CONTENDED_MONITOR_COUNT;
import static com.sun.squawk.VM.Stats.STAT_MONITORS_ALLOCATED;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;
import static support.Threads.awaitState;
import static support.Threads.start;

import support.Checks;
import support.Meter;
import support.Threads;

/** CONTENDED_MONITOR_COUNT and MONITORS_ALLOCATED. Nothing here joins, since a join waits on a monitor of its own. */
public class Monitors {
  static final int CACHE_ENTRIES = 8;
  static final Object lock = new Object();

  static void check(String label, long contended, long monitors, Threads.Body work) throws Exception {
    long[] change = Meter.changes(work);
    expectEqual(label + ", contended", change[STAT_CONTENDED_MONITOR_COUNT], contended);
    expectEqual(label + ", monitors", change[STAT_MONITORS_ALLOCATED], monitors);
  }

  static void locked(Threads.Body body) throws Exception {
    synchronized (lock) {
      body.run();
    }
  }

  static void holding(int locks, Threads.Body body) throws Exception {
    if (locks == 0) {
      body.run();
    } else {
      synchronized (new Object()) {
        holding(locks - 1, body);
      }
    }
  }

  static void runAnotherThread() {
    awaitState(start(() -> {}), Thread.State.TERMINATED);
  }

  /** Each thread yields while it has the lock, which gives the others every chance to retry. */
  static void contend(int count) {
    Thread[] threads = new Thread[count];
    synchronized (lock) {
      for (int i = 0; i < count; i++) {
        threads[i] = start(() -> locked(Thread::yield));
        awaitState(threads[i], Thread.State.BLOCKED);
      }
    }
    for (Thread thread : threads) {
      awaitState(thread, Thread.State.TERMINATED);
    }
  }

  public static void main(String[] args) throws Exception {
    check(
        "uncontended",
        0,
        0,
        () -> {
          for (int i = 0; i < 100_000; i++) {
            locked(() -> {});
          }
        });
    check("recursive", 0, 0, () -> locked(() -> locked(() -> locked(() -> {}))));
    check("hashing a locked object", 0, 0, () -> locked(lock::hashCode));
    check("notifying nobody", 0, 0, () -> locked(lock::notifyAll));
    check("yielding to nobody", 0, 0, () -> locked(Thread::yield));
    check("collecting", 0, 0, () -> locked(System::gc));
    check("a full cache", 0, 0, () -> holding(CACHE_ENTRIES, () -> {}));
    long overflow = Meter.changes(() -> holding(CACHE_ENTRIES + 1, () -> {}))[STAT_MONITORS_ALLOCATED];
    expectBetween("one more than the cache holds", overflow, 1, CACHE_ENTRIES + 1);

    check(
        "waiting twice in one block",
        0,
        1,
        () ->
            locked(
                () -> {
                  lock.wait(1);
                  lock.wait(1);
                }));
    check(
        "a monitor is released between blocks",
        0,
        2,
        () -> {
          locked(() -> lock.wait(1));
          locked(() -> lock.wait(1));
        });
    check("switched out with no lock", 0, 0, Monitors::runAnotherThread);
    check("switched out with three", 0, 3, () -> holding(3, Monitors::runAnotherThread));
    check("one contender", 1, 1, () -> contend(1));
    check("five contenders", 5, 1, () -> contend(5));
    Checks.finish();
  }
}
