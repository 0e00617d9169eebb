// java-flags: -Xpeep:gc-stress=500
// gc-stress: off

import static com.sun.squawk.VM.Stats.STAT_FULL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_COUNT;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import support.Checks;
import support.Meter;

/** Under stress, a known number of allocations makes a known number of collections. */
public class StressInterval {
  static Object sink;

  public static void main(String[] args) {
    long[] before = Meter.sample();
    long[] after = Meter.sample();
    sink = new Object();
    for (int i = 0; i < 3; i++) {
      System.gc();
      Meter.settle();
    }
    VM.Stats.readAllValues(before);
    for (int i = 0; i < 20 * 500; i++) {
      sink = new Object();
    }
    VM.Stats.readAllValues(after);

    long partial = after[STAT_PARTIAL_GC_COUNT] - before[STAT_PARTIAL_GC_COUNT];
    expectEqual("collections", partial + after[STAT_FULL_GC_COUNT] - before[STAT_FULL_GC_COUNT], 20);
    expectBetween("partial ones", partial, 1, 20);
    Checks.finish();
  }
}
