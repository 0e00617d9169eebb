import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.SplittableRandom;

/** Replaces a table's small trees at random, amid short-lived ones. Takes the number of steps. */
public class TreeTable {
  private static final int TREES = 100_000;
  private static final int KEPT_DEPTH = 3;
  private static final int GARBAGE_DEPTH = 4;

  record Node(Node left, Node right, int value) {
    long sum() {
      return left == null ? value : value + left.sum() + right.sum();
    }
  }

  static Node build(int depth, int value) {
    return depth == 0
        ? new Node(null, null, value)
        : new Node(build(depth - 1, value), build(depth - 1, value), value);
  }

  static long checkedSum(Node tree, int depth, int value) {
    long sum = tree.sum();
    if (sum != ((2L << depth) - 1) * value) {
      throw new AssertionError("a tree of " + value + " sums to " + sum);
    }
    return sum;
  }

  public static void main(String[] args) {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 400_000;
    Node[] table = new Node[TREES];
    int[] values = new int[TREES];
    for (int slot = 0; slot < TREES; slot++) {
      values[slot] = slot;
      table[slot] = build(KEPT_DEPTH, slot);
    }
    SplittableRandom random = new SplittableRandom(1);
    long checksum = 0;
    for (int step = 0; step < steps; step++) {
      int slot = random.nextInt(TREES);
      values[slot] = step;
      table[slot] = build(KEPT_DEPTH, step);
      checksum += checkedSum(build(GARBAGE_DEPTH, slot), GARBAGE_DEPTH, slot);
    }
    for (int slot = 0; slot < TREES; slot++) {
      checksum += checkedSum(table[slot], KEPT_DEPTH, values[slot]);
    }
    long millis = 0;
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      millis += collector.getCollectionTime();
    }

    System.gc();
    long live = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    Reference.reachabilityFence(table);
    Reference.reachabilityFence(values);
    System.out.println("live " + live);
    System.out.println("TreeTable " + checksum + " " + millis * 1_000_000);
  }
}
