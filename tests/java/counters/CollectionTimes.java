import static com.sun.squawk.VM.Stats.STAT_FULL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_FULL_GC_TIME;
import static com.sun.squawk.VM.Stats.STAT_GC_TIME;
import static com.sun.squawk.VM.Stats.STAT_LAST_GC_TIME;
import static com.sun.squawk.VM.Stats.STAT_MAX_FULLGC_TIME;
import static com.sun.squawk.VM.Stats.STAT_MAX_PARTGC_TIME;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_TIME;
import static support.Checks.expect;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import support.Checks;
import support.Meter;

/** The six collection times agree with each other, to within the millisecond that rounding can cost. */
public class CollectionTimes {
  static final Object[] survivors = new Object[20_000];
  static int next;

  /** Repeats a step until collections of one kind have taken some time, checking each that happens alone. */
  static void check(String kind, int countTag, int timeTag, int maxTag, Runnable step) {
    long[] before = Meter.sample();
    long[] after = Meter.sample();
    long target = before[timeTag] + 10;
    for (int i = 0; i < 10_000_000 && after[timeTag] < target; i++) {
      long started = System.nanoTime();
      VM.Stats.readAllValues(before);
      step.run();
      VM.Stats.readAllValues(after);
      long elapsed = (System.nanoTime() - started) / 1_000_000;
      long full = after[STAT_FULL_GC_COUNT] - before[STAT_FULL_GC_COUNT];
      long partial = after[STAT_PARTIAL_GC_COUNT] - before[STAT_PARTIAL_GC_COUNT];
      if (full + partial == 1 && after[countTag] > before[countTag]) {
        long last = after[STAT_LAST_GC_TIME];
        long sum = after[STAT_FULL_GC_TIME] + after[STAT_PARTIAL_GC_TIME];
        long added = after[timeTag] - before[timeTag];
        expectBetween(kind + ": last", last, 0, elapsed);
        expectBetween(kind + ": added to its total", added, last, last + 1);
        expectEqual(kind + ": only to that one", sum - before[STAT_FULL_GC_TIME] - before[STAT_PARTIAL_GC_TIME], added);
        expectEqual(kind + ": maximum", after[maxTag], Math.max(before[maxTag], last));
        expectBetween(kind + ": both kinds", after[STAT_GC_TIME], sum, sum + 1);
      }
    }
    expect(kind + ": pauses add up", after[timeTag] >= target);
  }

  public static void main(String[] args) {
    check(
        "partial",
        STAT_PARTIAL_GC_COUNT,
        STAT_PARTIAL_GC_TIME,
        STAT_MAX_PARTGC_TIME,
        () -> survivors[next++ % survivors.length] = new int[50]);
    check("full", STAT_FULL_GC_COUNT, STAT_FULL_GC_TIME, STAT_MAX_FULLGC_TIME, System::gc);
    Checks.finish();
  }
}
