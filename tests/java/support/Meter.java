package support;

import static com.sun.squawk.VM.Stats.NUM_STAT_VALUES;

import com.sun.squawk.VM;
import java.util.Arrays;

/** Measures how far a piece of work moves the counters. */
public final class Meter {
  private static final int RUNS = 4;

  private Meter() {}

  public static long[] sample() {
    long[] values = new long[NUM_STAT_VALUES];
    VM.Stats.readAllValues(values);
    return values;
  }

  /** Lets the JDK's service threads run until none can. */
  public static void settle() {
    for (int i = 0; i < 100; i++) {
      int switches = VM.Stats.getThreadSwitchCount();
      Thread.yield();
      if (VM.Stats.getThreadSwitchCount() == switches) {
        return;
      }
    }
    throw new AssertionError("another thread keeps running");
  }

  /**
   * Returns each counter's change, by tag. Linking, a service thread or the end of a time slice can add to one run but
   * never subtract, so the least of several runs is the work's own. Nothing is allocated between runs.
   */
  public static long[] changes(Threads.Body work) throws Exception {
    long[] before = sample();
    long[] after = sample();
    long[] least = sample();
    Arrays.fill(least, Long.MAX_VALUE);
    for (int run = 0; run <= RUNS; run++) {
      settle();
      VM.Stats.readAllValues(before);
      work.run();
      VM.Stats.readAllValues(after);
      // The first run loads and links.
      for (int tag = 0; run > 0 && tag < least.length; tag++) {
        least[tag] = Math.min(least[tag], after[tag] - before[tag]);
      }
    }
    return least;
  }

  public static void expectChange(String label, int tag, long expected, Threads.Body work) throws Exception {
    Checks.expectEqual(label, changes(work)[tag], expected);
  }
}
