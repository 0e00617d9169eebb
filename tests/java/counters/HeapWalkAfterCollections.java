import static support.Checks.expect;

import com.sun.squawk.VM;
import java.util.List;
import support.Checks;
import support.Printed;

/** Collections keep allocation order, so "younger than the marker" means the same afterwards. */
public class HeapWalkAfterCollections {
  record Kept(Object next) {}

  record Dropped() {}

  static Object chain;
  static Object sink;

  static void grow(int links) {
    for (int i = 0; i < links; i++) {
      chain = new Kept(chain);
      sink = new Dropped();
      sink = new byte[10_000];
    }
  }

  public static void main(String[] args) throws Exception {
    grow(3_000);
    Object marker = new Object();
    grow(10_000);
    String row = Printed.heapRow(Kept.class, 10_000, 160_000);
    expect("after partial collections", Printed.linesOf(() -> VM.Stats.printHeapStats(marker, false)).contains(row));

    System.gc();
    List<String> lines = Printed.linesOf(() -> VM.Stats.printHeapStats(marker, false));
    expect("after a full collection", lines.contains(row));
    expect("collected classes have no row", lines.stream().noneMatch(line -> line.startsWith(Dropped.class.getName())));
    Checks.finish();
  }
}
