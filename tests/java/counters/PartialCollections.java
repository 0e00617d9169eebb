import static com.sun.squawk.VM.Stats.STAT_BYTES_LAST_FREED;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_FREED;
import static com.sun.squawk.VM.Stats.STAT_FULL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_HEAP_FREE;
import static com.sun.squawk.VM.Stats.STAT_HEAP_TOTAL;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_COUNT;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import support.Checks;
import support.Meter;

/** Samples after every allocation, so that each collection is seen alone. */
public class PartialCollections {
  static final int WANTED = 10;
  static Object sink;

  public static void main(String[] args) {
    long[] before = Meter.sample();
    long[] after = Meter.sample();
    long partials = 0;
    long uncounted = 0;
    long unbalanced = 0;
    for (int i = 0; i < 1_000_000 && partials < WANTED; i++) {
      VM.Stats.readAllValues(before);
      sink = new byte[4000];
      VM.Stats.readAllValues(after);

      long freed = after[STAT_BYTES_TOTAL_FREED] - before[STAT_BYTES_TOTAL_FREED];
      long partial = after[STAT_PARTIAL_GC_COUNT] - before[STAT_PARTIAL_GC_COUNT];
      long full = after[STAT_FULL_GC_COUNT] - before[STAT_FULL_GC_COUNT];
      long inUse = after[STAT_HEAP_TOTAL] - after[STAT_HEAP_FREE];
      uncounted += freed != 0 && partial + full == 0 ? 1 : 0;
      unbalanced += after[STAT_BYTES_TOTAL_ALLOCATED] - after[STAT_BYTES_TOTAL_FREED] != inUse ? 1 : 0;
      if (partial != 0 && full == 0) {
        partials++;
        expectEqual("partial collections for one allocation", partial, 1);
        expectEqual("last freed", after[STAT_BYTES_LAST_FREED], freed);
      }
    }
    expectEqual("garbage brings partial collections", partials, WANTED);
    expectEqual("bytes freed with no collection", uncounted, 0);
    expectEqual("samples in which allocated less freed is not in use", unbalanced, 0);
    Checks.finish();
  }
}
