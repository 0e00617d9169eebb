import static com.sun.squawk.VM.Stats.STAT_OBJECTS_TOTAL_ALLOCATED;
import static support.Checks.expect;
import static support.Checks.expectEqual;

import peep.Statistics;
import peep.Timing;
import support.Checks;
import support.Meter;

/** What peep.Statistics and peep.Timing do within one VM, and with bad arguments. */
public class StatisticsAndTiming {
  static void expectThrown(String label, Class<?> expected, Runnable action) {
    Class<?> thrown = null;
    try {
      action.run();
    } catch (RuntimeException e) {
      thrown = e.getClass();
    }
    expectEqual(label, thrown, expected);
  }

  static void checkStatistics() throws Exception {
    expectEqual("user counters", Statistics.numUserCounters(), 8);
    long[] change = Meter.changes(() -> Statistics.setUserCounter(7, Long.MIN_VALUE));
    expectEqual("setting one allocates nothing", change[STAT_OBJECTS_TOTAL_ALLOCATED], 0);
    Statistics.Snapshot before = Statistics.getLocalStats();
    Statistics.setUserCounter(7, 1);
    System.gc();
    Statistics.Snapshot after = Statistics.getRemoteStats(ProcessHandle.current().pid());
    expectEqual("a snapshot keeps its values", before.userCounters[7], Long.MIN_VALUE);
    expectEqual("a later one has the new", after.userCounters[7], 1);
    expect("a collection is counted", after.gcFullGCs > before.gcFullGCs);
    expect("and takes time",
        after.timeGCUser.plus(after.timeGCSystem).compareTo(before.timeGCUser.plus(before.timeGCSystem)) > 0);

    expectThrown("counter 8", IndexOutOfBoundsException.class, () -> Statistics.setUserCounter(8, 0));
    expectThrown("counter -1", IndexOutOfBoundsException.class, () -> Statistics.setUserCounter(-1, 0));
    for (long pid : new long[] {0, -1, Integer.MAX_VALUE, ProcessHandle.current().pid() + (1L << 32)}) {
      expectThrown("pid " + pid, IllegalArgumentException.class, () -> Statistics.getRemoteStats(pid));
    }
  }

  static void checkTiming() {
    expectEqual("nanosToMillis", Timing.nanosToMillis(1_500_000), 1.5);
    expectEqual("nanosToSecs", Timing.nanosToSecs(250_000_000), 0.25);
    expectEqual("millisToNanos", Timing.millisToNanos(1.001), 1_001_000);
    expectEqual("secsToNanos", Timing.secsToNanos(4.1), 4_100_000_000L);
    long cycles = Timing.cycles();
    long nanos = Timing.nanoTime();
    expect("one clock", nanos <= System.nanoTime());
    expect("cycles pass", Timing.cycles() > cycles);

    long[] values = new long[3];
    expectThrown("no events yet", IndexOutOfBoundsException.class, () -> Timing.perfEventRead(0, values));
    expectThrown("an empty name", IllegalArgumentException.class, () -> Timing.perfEventInit("cycles,"));
    Timing.perfEventInit("no-such-event");
    expectThrown("unavailable", UnsupportedOperationException.class, () -> Timing.perfEventRead(0, values));
    expectThrown("past the last", IndexOutOfBoundsException.class, () -> Timing.perfEventRead(1, values));
    expectThrown("a short array", ArrayIndexOutOfBoundsException.class, () -> Timing.perfEventRead(0, new long[2]));
    expectThrown("no array", NullPointerException.class, () -> Timing.perfEventRead(0, null));
  }

  public static void main(String[] args) throws Exception {
    checkStatistics();
    checkTiming();
    Checks.finish();
  }
}
