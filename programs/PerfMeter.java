import static com.sun.squawk.VM.Stats.NUM_STAT_VALUES;
import static com.sun.squawk.VM.Stats.STAT_BRANCH_COUNT;
import static com.sun.squawk.VM.Stats.STAT_FULL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_GC_TIME;
import static com.sun.squawk.VM.Stats.STAT_OBJECTS_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_WAIT_TIME;
import static com.sun.squawk.VM.Stats.STAT_WALL_TIME;

import com.sun.squawk.VM;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToLongFunction;

/** Shows where the time goes (user code, collector, idle) while a program computes, allocates and sleeps. */
public class PerfMeter {
  private static final long PHASE_MILLIS = 400;

  private static final int[][] table = new int[50_000][];
  private static final Random random = new Random(1);
  private static long primesFound;

  public static void main(String[] args) {
    System.out.println("Phase       User    GC  Idle  Collections    Objects   Branches");
    measure("compute", PerfMeter::compute);
    measure("allocate", PerfMeter::allocate);
    measure("sleep", () -> LockSupport.parkNanos(20_000_000));
  }

  /** Repeats a step for a while, and prints the difference between a sample before and a sample after. */
  private static void measure(String phase, Runnable step) {
    long[] before = new long[NUM_STAT_VALUES];
    long[] after = new long[NUM_STAT_VALUES];
    VM.Stats.readAllValues(before);
    do {
      step.run();
      VM.Stats.readAllValues(after);
    } while (after[STAT_WALL_TIME] - before[STAT_WALL_TIME] < PHASE_MILLIS);

    IntToLongFunction change = tag -> after[tag] - before[tag];
    long wall = change.applyAsLong(STAT_WALL_TIME);
    long gc = 100 * change.applyAsLong(STAT_GC_TIME) / wall;
    long idle = 100 * change.applyAsLong(STAT_WAIT_TIME) / wall;
    long collections = change.applyAsLong(STAT_FULL_GC_COUNT) + change.applyAsLong(STAT_PARTIAL_GC_COUNT);
    System.out.printf(
        "%-10s %4d%% %4d%% %4d%% %12d %10d %10d%n",
        phase,
        Math.max(0, 100 - gc - idle),
        gc,
        idle,
        collections,
        change.applyAsLong(STAT_OBJECTS_TOTAL_ALLOCATED),
        change.applyAsLong(STAT_BRANCH_COUNT));
  }

  private static void compute() {
    for (int n = 2; n < 10_000; n++) {
      int divisor = 2;
      while (divisor * divisor <= n && n % divisor != 0) {
        divisor++;
      }
      if (divisor * divisor > n) {
        primesFound++;
      }
    }
  }

  /** The table keeps each array alive for a while, which gives the collector something to move. */
  private static void allocate() {
    for (int i = 0; i < 10_000; i++) {
      table[random.nextInt(table.length)] = new int[32];
    }
  }
}
