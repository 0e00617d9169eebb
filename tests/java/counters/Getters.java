import static support.Checks.expectEqual;
import static support.Threads.awaitState;
import static support.Threads.start;

import com.sun.squawk.VM;
import java.util.function.LongSupplier;
import support.Checks;
import support.Meter;

/** The tags have Squawk's numbers, and each getter reads its own. */
public class Getters {
  static final String TAGS =
      """
      WALL_TIME WAIT_TIME GC_TIME FULL_GC_TIME PARTIAL_GC_TIME LAST_GC_TIME MAX_FULLGC_TIME MAX_PARTGC_TIME
      FIRST_COUNT_STAT FULL_GC_COUNT PARTIAL_GC_COUNT BYTES_LAST_FREED BYTES_TOTAL_FREED BYTES_TOTAL_ALLOCATED
      OBJECTS_TOTAL_ALLOCATED THREADS_ALLOCATED THREAD_SWITCH_COUNT CONTENDED_MONITOR_COUNT MONITORS_ALLOCATED
      STACKS_ALLOCATED MAX_STACK_SIZE THROW_COUNT BRANCH_COUNT HEAP_FREE HEAP_TOTAL
      """;
  static final Object[] survivors = new Object[50_000];

  /** Moves the counters apart, so that reading the wrong one shows. */
  static void doSomeOfEverything() throws Exception {
    for (int i = 0; i < 200_000; i++) {
      survivors[i % survivors.length] = new int[60];
    }
    for (int i = 0; i < 3; i++) {
      System.gc();
      Thread thread;
      synchronized (survivors) {
        thread =
            start(
                () -> {
                  synchronized (survivors) {
                    survivors.wait(10);
                  }
                });
        awaitState(thread, Thread.State.BLOCKED);
      }
      thread.join();
    }
  }

  static void check(int tag, LongSupplier getter) {
    long[] values = Meter.sample();
    getter.getAsLong();
    Meter.settle();
    VM.Stats.readAllValues(values);
    long value = getter.getAsLong();
    expectEqual("getter of tag " + tag, value, values[tag]);
  }

  public static void main(String[] args) throws Exception {
    String[] names = TAGS.split("\\s+");
    expectEqual("number of tags", VM.Stats.class.getField("NUM_STAT_VALUES").getInt(null), names.length);
    for (int tag = 0; tag < names.length; tag++) {
      expectEqual(names[tag], VM.Stats.class.getField("STAT_" + names[tag]).getInt(null), tag);
    }

    doSomeOfEverything();
    check(1, VM.Stats::getTotalWaitTime);
    check(2, VM.Stats::getTotalGCTime);
    check(3, VM.Stats::getTotalFullGCTime);
    check(4, VM.Stats::getTotalPartialGCTime);
    check(5, VM.Stats::getLastGCTime);
    check(6, VM.Stats::getMaxFullGCTime);
    check(7, VM.Stats::getMaxPartialGCTime);
    check(VM.Stats.getMaxFullGCTime() > VM.Stats.getMaxPartialGCTime() ? 6 : 7, VM.Stats::getMaxGCTime);
    check(9, VM.Stats::getFullGCCount);
    check(10, VM.Stats::getPartialGCCount);
    check(11, VM.Stats::getBytesLastFreed);
    check(12, VM.Stats::getBytesFreedTotal);
    check(13, VM.Stats::getBytesAllocatedTotal);
    check(14, VM.Stats::getObjectsAllocatedTotal);
    check(15, VM.Stats::getThreadsAllocatedCount);
    check(16, VM.Stats::getThreadSwitchCount);
    check(17, VM.Stats::getContendedMontorEnterCount);
    check(17, VM.Stats::getContendedMonitorEnterCount);
    check(18, VM.Stats::getMonitorsAllocatedCount);
    check(19, VM.Stats::getStacksAllocatedCount);
    check(20, VM.Stats::getMaxStackSize);
    check(21, VM.Stats::getThrowCount);
    Checks.finish();
  }
}
