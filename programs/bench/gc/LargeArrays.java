import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;

/** Replaces arrays of 64 KiB to 1 MiB at random, both of numbers and of references. */
public class LargeArrays {
  private static final int SLOTS = 32;
  private static final int STEPS = 2000;
  private static final int STRIDE = 256;

  record Pair(int step, int[] numbers, Long[] boxes) {
    static Pair make(int step, int length) {
      Pair pair = new Pair(step, new int[length], new Long[length]);
      for (int i = 0; i < length; i += STRIDE) {
        pair.numbers[i] = step + i;
        pair.boxes[i] = (long) step * i;
      }
      return pair;
    }

    int checkedLength() {
      for (int i = 0; i < numbers.length; i += STRIDE) {
        if (numbers[i] != step + i || boxes[i] != (long) step * i) {
          throw new AssertionError("element " + i + " of step " + step + " is damaged");
        }
      }
      return numbers.length;
    }
  }

  public static void main(String[] args) {
    Pair[] table = new Pair[SLOTS];
    SplittableRandom random = new SplittableRandom(3);
    long checksum = 0;
    for (int step = 0; step < STEPS; step++) {
      int slot = random.nextInt(SLOTS);
      if (table[slot] != null) {
        checksum += table[slot].checkedLength();
      }
      table[slot] = Pair.make(step, random.nextInt(1 << 14, 1 << 18));
    }
    long millis = 0;
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      millis += collector.getCollectionTime();
    }
    System.out.println("LargeArrays " + checksum + " " + millis * 1_000_000);
  }
}
