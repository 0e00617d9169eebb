import static com.sun.squawk.VM.Stats.STAT_MAX_STACK_SIZE;
import static com.sun.squawk.VM.Stats.STAT_STACKS_ALLOCATED;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;
import static support.Threads.start;

import com.sun.squawk.VM;
import support.Checks;
import support.Meter;

/** STACKS_ALLOCATED and MAX_STACK_SIZE: a stack starts at 160 words, and is replaced at twice the size when full. */
public class Stacks {
  static final int FIRST_STACK_WORDS = 160;

  static int descend(int depth) {
    return depth == 0 ? 0 : 1 + descend(depth - 1);
  }

  static void checkNewRecord(int depth) throws Exception {
    long previous = VM.Stats.getMaxStackSize();
    // One run only: frames change size as a method is optimised, so a later one could need less.
    int before = VM.Stats.getStacksAllocatedCount();
    start(() -> descend(depth)).join();
    long stacks = VM.Stats.getStacksAllocatedCount() - before;
    long largest = Meter.sample()[STAT_MAX_STACK_SIZE];
    expectBetween("words for depth " + depth, largest, Math.max(previous + 1, depth), 64L * depth);
    expectEqual("each replacement doubles", largest, (long) FIRST_STACK_WORDS << (stacks - 1));
  }

  public static void main(String[] args) throws Exception {
    Meter.expectChange("an unstarted thread", STAT_STACKS_ALLOCATED, 0, Thread::new);
    Meter.expectChange(
        "shallow threads",
        STAT_STACKS_ALLOCATED,
        10,
        () -> {
          for (int i = 0; i < 10; i++) {
            start(() -> {}).join();
          }
        });
    checkNewRecord(2_000);
    checkNewRecord(12_000);

    long largest = VM.Stats.getMaxStackSize();
    start(() -> descend(100)).join();
    System.gc();
    expectEqual("the record outlives its thread", VM.Stats.getMaxStackSize(), largest);
    Meter.expectChange("a grown stack is used again", STAT_STACKS_ALLOCATED, 0, () -> descend(1_000));
    Checks.finish();
  }
}
