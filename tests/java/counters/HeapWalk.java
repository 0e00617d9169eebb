// gc-stress: off

import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_FULL_GC_COUNT;
import static com.sun.squawk.VM.Stats.STAT_HEAP_FREE;
import static com.sun.squawk.VM.Stats.STAT_HEAP_TOTAL;
import static com.sun.squawk.VM.Stats.STAT_PARTIAL_GC_COUNT;
import static support.Checks.expect;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import java.util.List;
import java.util.Set;
import support.Checks;
import support.Meter;
import support.Printed;

/** printHeapStats covers its start object and everything younger, garbage included, and disturbs nothing. */
public class HeapWalk {
  record Older(int id) {}

  record Marker() {}

  record Younger(long id, Object next) {}

  static Object sink;

  static void allocateAndWalk(boolean wholeHeap, boolean instances) {
    System.gc();
    Meter.settle();
    sink = new Older(1);
    Marker marker = new Marker();
    sink = new Younger(1, new Younger(2, null));
    sink = new int[777];
    sink = new String("sandpiper");
    VM.Stats.printHeapStats(wholeHeap ? null : marker, instances);
  }

  static List<String> walk(boolean wholeHeap, boolean instances) throws Exception {
    allocateAndWalk(wholeHeap, instances); // Linking allocates, so get it done.
    return Printed.linesOf(() -> allocateAndWalk(wholeHeap, instances));
  }

  static void checkYoungerOnly() throws Exception {
    List<String> lines = walk(false, false);
    Set<String> rows =
        Set.of(
            Printed.heapRow(Marker.class, 1, 8),
            Printed.heapRow(Younger.class, 2, 48),
            Printed.heapRow(int[].class, 1, 3120),
            Printed.heapRow(String.class, 1, 24));
    expectEqual("heading", lines.get(0), Printed.HEAP_HEADING);
    expectEqual("rows", lines.stream().skip(1).sorted().toList(), rows.stream().sorted().toList());
  }

  static void checkInstances() throws Exception {
    List<String> lines = walk(false, true);
    expectEqual("first line", lines.get(0), "Instances in heap:");
    expectEqual("a line for each of five objects, then the table", lines.indexOf(Printed.HEAP_HEADING), 6);
    expect("oldest first", lines.get(1).contains("HeapWalk$Marker"));
    expect("an array's length", lines.get(4).contains("[I") && lines.get(4).contains("777"));
    expect("a string's text", lines.get(5).contains("sandpiper"));
  }

  static void checkWholeHeap() throws Exception {
    expect("the whole heap has older objects", walk(true, false).contains(Printed.heapRow(Older.class, 1, 16)));

    long[] values = Meter.sample();
    List<String> lines =
        Printed.linesOf(
            () -> {
              Meter.settle();
              VM.Stats.printHeapStats(null, false);
              VM.Stats.readAllValues(values);
            });
    long bytes = lines.stream().skip(1).mapToLong(line -> Long.parseLong(line.split("\t")[2])).sum();
    expectEqual("the rows add up to the bytes in use", bytes, values[STAT_HEAP_TOTAL] - values[STAT_HEAP_FREE]);
  }

  public static void main(String[] args) throws Exception {
    VM.Stats.initHeapStats();
    checkYoungerOnly();
    checkInstances();
    checkWholeHeap();

    Marker marker = new Marker();
    long[] change = Meter.changes(() -> VM.Stats.printHeapStats(marker, true));
    expectEqual("bytes allocated by a walk", change[STAT_BYTES_TOTAL_ALLOCATED], 0);
    expectEqual("collections made by a walk", change[STAT_FULL_GC_COUNT] + change[STAT_PARTIAL_GC_COUNT], 0);
    Checks.finish();
  }
}
