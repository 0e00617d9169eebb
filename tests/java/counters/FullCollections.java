// gc-stress: off

import static com.sun.squawk.VM.Stats.STAT_BYTES_LAST_FREED;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_FREED;
import static com.sun.squawk.VM.Stats.STAT_FULL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_HEAP_FREE;
import static com.sun.squawk.VM.Stats.STAT_HEAP_TOTAL;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_COUNT;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import support.Checks;
import support.Meter;

/** FULL_GC_COUNT, BYTES_LAST_FREED, BYTES_TOTAL_FREED, HEAP_FREE and HEAP_TOTAL. */
public class FullCollections {
  static Object sink;

  static void dropAndCollect(int arrays) {
    for (int i = 0; i < arrays; i++) {
      sink = new byte[1024 - 12];
    }
    sink = null;
    System.gc();
  }

  public static void main(String[] args) throws Exception {
    for (int arrays : new int[] {0, 1, 25}) {
      long[] change = Meter.changes(() -> dropAndCollect(arrays));
      expectEqual("last freed", Meter.sample()[STAT_BYTES_LAST_FREED], 1024L * arrays);
      expectEqual("total freed", change[STAT_BYTES_TOTAL_FREED], 1024L * arrays);
      expectEqual("full collections", change[STAT_FULL_GC_COUNT], 1);
      expectEqual("partial collections", change[STAT_PARTIAL_GC_COUNT], 0);
    }
    Meter.expectChange(
        "three calls",
        STAT_FULL_GC_COUNT,
        3,
        () -> {
          System.gc();
          System.gc();
          System.gc();
        });

    System.gc();
    long[] change = Meter.changes(() -> sink = new byte[1024 - 12]);
    expectEqual("an allocation takes from the free bytes", change[STAT_HEAP_FREE], -1024);
    expectEqual("and leaves the total", change[STAT_HEAP_TOTAL], 0);

    Runtime runtime = Runtime.getRuntime();
    long[] values = Meter.sample();
    for (int megabytes : new int[] {0, 40, 0}) {
      sink = new byte[megabytes << 20];
      System.gc();
      Meter.settle();
      VM.Stats.readAllValues(values);
      long free = runtime.freeMemory();
      long total = runtime.totalMemory();
      expectEqual("freeMemory", values[STAT_HEAP_FREE], free);
      expectEqual("totalMemory", values[STAT_HEAP_TOTAL], total);
      expectBetween("bytes in use", total - free, megabytes << 20, runtime.maxMemory());
      expectEqual(
          "allocated less freed", values[STAT_BYTES_TOTAL_ALLOCATED] - values[STAT_BYTES_TOTAL_FREED], total - free);
    }
    Checks.finish();
  }
}
