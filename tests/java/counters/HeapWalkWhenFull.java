// java-flags: -Xmx12m
// gc-stress: 50000

import static support.Checks.expect;
import static support.Checks.expectBetween;

import com.sun.squawk.VM;
import java.util.List;
import support.Checks;
import support.Printed;

/** After initHeapStats, the first walk works with no room left for even the smallest object. */
public class HeapWalkWhenFull {
  record Link(Link next) {}

  static Link chain;
  static long links;

  static void fillAndWalk() {
    try {
      for (; ; links++) {
        chain = new Link(chain);
      }
    } catch (OutOfMemoryError e) {
      VM.Stats.printHeapStats(null, false);
      chain = null;
    }
  }

  public static void main(String[] args) throws Exception {
    // Resolving the handler's class runs the class loader, which needs room.
    OutOfMemoryError.class.getName();
    VM.Stats.initHeapStats();
    List<String> lines = Printed.linesOf(HeapWalkWhenFull::fillAndWalk);
    expectBetween("bytes that fitted", 16 * links, 6 << 20, 12 << 20);
    expect("the walk finds them all", lines.contains(Printed.heapRow(Link.class, links, 16 * links)));
    Checks.finish();
  }
}
