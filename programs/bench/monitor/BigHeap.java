import java.io.IOException;

/** Holds 1.25 GiB, prints "ready", waits for the end of its input, and then times work that allocates steadily. */
public class BigHeap {
  private static final int HELD_BLOCKS = 20_000;
  private static final int TREES = 40_000;
  private static final int DEPTH = 12;

  record Node(Node left, Node right) {
    static Node build(int depth) {
      return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
    }

    int size() {
      return left == null ? 1 : 1 + left.size() + right.size();
    }
  }

  public static void main(String[] args) throws IOException {
    byte[][] held = new byte[HELD_BLOCKS][64 << 10];
    Node[] recent = new Node[16];
    System.out.println("ready");
    System.in.readAllBytes();

    long start = System.nanoTime();
    long checksum = 0;
    for (int tree = 0; tree < TREES; tree++) {
      recent[tree % recent.length] = Node.build(DEPTH);
      checksum += recent[tree % recent.length].size();
    }
    long elapsed = System.nanoTime() - start;

    if (checksum != TREES * ((2L << DEPTH) - 1) || held.length != HELD_BLOCKS) {
      throw new AssertionError("wrong checksum " + checksum);
    }
    System.out.println("BigHeap " + checksum + " " + elapsed);
  }
}
