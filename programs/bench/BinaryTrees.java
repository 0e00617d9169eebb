/** Builds and walks trees of several sizes while a large one stays alive. */
public class BinaryTrees {
  private static final int MAX_DEPTH = 16;
  private static final int LEAVES_PER_DEPTH = 7 << MAX_DEPTH;

  static class Node {
    final Node left;
    final Node right;

    Node(Node left, Node right) {
      this.left = left;
      this.right = right;
    }

    int size() {
      return left == null ? 1 : 1 + left.size() + right.size();
    }
  }

  static Node build(int depth) {
    return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    Node longLived = build(MAX_DEPTH);
    long checksum = 0;
    for (int depth = 4; depth <= MAX_DEPTH; depth += 4) {
      for (int tree = 0; tree < LEAVES_PER_DEPTH >> depth; tree++) {
        checksum += build(depth).size();
      }
    }
    checksum += longLived.size();
    long elapsed = System.nanoTime() - start;

    long expected = (2L << MAX_DEPTH) - 1;
    for (int depth = 4; depth <= MAX_DEPTH; depth += 4) {
      expected += (LEAVES_PER_DEPTH >> depth) * ((2L << depth) - 1);
    }
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("BinaryTrees " + checksum + " " + elapsed);
  }
}
