// jdk: 21+
// java-flags: -Djdk.virtualThreadScheduler.parallelism=1
import static com.sun.squawk.VM.Stats.STAT_CONTENDED_MONITOR_COUNT;
import static com.sun.squawk.VM.Stats.STAT_MONITORS_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_STACKS_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_THREADS_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_THREAD_SWITCH_COUNT;
import static support.Checks.expectEqual;

import support.Checks;
import support.Meter;
import support.Virtual;

/** What the counters of threads, monitors and stacks make of virtual threads. */
public class VirtualCounts {
  static final Object lock = new Object();

  /** Measured within one, so that no other platform thread runs. */
  static void yielding() throws Exception {
    long[] change = leastChange(Thread::yield);
    expectEqual("a yield goes to the carrier and back", change[STAT_THREAD_SWITCH_COUNT], 2);
    expectEqual("and needs no stack", change[STAT_STACKS_ALLOCATED], 0);
    synchronized (lock) {
      boolean pins = Runtime.version().feature() < 24;
      expectEqual("a yield in a lock", leastChange(Thread::yield)[STAT_THREAD_SWITCH_COUNT], pins ? 0 : 2);
    }
    long[] locked = leastChange(() -> {
      synchronized (lock) {
        Thread.yield();
      }
    });
    expectEqual("a lock that outlasts its mount", locked[STAT_MONITORS_ALLOCATED], Runtime.version().feature() < 24 ? 0 : 1);
  }

  static long[] leastChange(Runnable work) {
    long[] least = new long[Meter.sample().length];
    java.util.Arrays.fill(least, Long.MAX_VALUE);
    for (int run = 0; run < 5; run++) {
      long[] before = Meter.sample();
      work.run();
      long[] after = Meter.sample();
      java.util.Arrays.setAll(least, tag -> Math.min(least[tag], after[tag] - before[tag]));
    }
    return least;
  }

  static void contend() throws Exception {
    Thread entrant;
    synchronized (lock) {
      entrant = Virtual.startUntil(Thread.State.BLOCKED, () -> {
        synchronized (lock) {
          lock.notify();
        }
      });
    }
    entrant.join();
  }

  public static void main(String[] arguments) throws Exception {
    Virtual.run(VirtualCounts::yielding);
    long[] change = Meter.changes(() -> Virtual.run(() -> {}));
    expectEqual("a thread", change[STAT_THREADS_ALLOCATED], 1);
    expectEqual("with no stack of its own", change[STAT_STACKS_ALLOCATED], 0);
    expectEqual("a blocked entry", Meter.changes(VirtualCounts::contend)[STAT_CONTENDED_MONITOR_COUNT], 1);
    Checks.finish();
  }
}
