import com.sun.squawk.VM;

/** Builds short-lived trees beside a long-lived one. Partial collections free the first kind, a full one the other. */
public class TreeAllocator {
  record Node(Node left, Node right) {
    static Node tree(int depth) {
      return depth == 0 ? new Node(null, null) : new Node(tree(depth - 1), tree(depth - 1));
    }

    int size() {
      return left == null ? 1 : 1 + left.size() + right.size();
    }
  }

  private static Node longLived;

  public static void main(String[] args) {
    System.out.println("After                Objects  KiB allocated  KiB freed  Partial GCs  Full GCs  GC ms");
    report("start-up");

    longLived = Node.tree(17);
    report("one large tree");

    long nodes = longLived.size();
    for (int i = 0; i < 2_000; i++) {
      nodes += Node.tree(10).size();
    }
    report("2000 small trees");

    longLived = null;
    System.gc();
    report("a full collection");
    System.out.println("Nodes built: " + nodes);
  }

  private static void report(String step) {
    System.out.printf(
        "%-18s %9d %14d %10d %12d %9d %6d%n",
        step,
        VM.Stats.getObjectsAllocatedTotal(),
        VM.Stats.getBytesAllocatedTotal() / 1024,
        VM.Stats.getBytesFreedTotal() / 1024,
        VM.Stats.getPartialGCCount(),
        VM.Stats.getFullGCCount(),
        VM.Stats.getTotalGCTime());
  }
}
