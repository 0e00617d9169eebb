import static com.sun.squawk.VM.Stats.NUM_STAT_VALUES;
import static com.sun.squawk.VM.Stats.STAT_BYTES_LAST_FREED;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_FREED;
import static com.sun.squawk.VM.Stats.STAT_HEAP_FREE;
import static com.sun.squawk.VM.Stats.STAT_HEAP_TOTAL;
import static com.sun.squawk.VM.Stats.STAT_LAST_GC_TIME;
import static support.Checks.expect;
import static support.Checks.expectBetween;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import support.Checks;
import support.Meter;

/** A frame is 25 pairs of a tag and a big-endian long, from one sample, flushed. */
public class SendStatData {
  static void checkFrame(DataInputStream in, long[] before, long[] after) throws IOException {
    long[] values = new long[NUM_STAT_VALUES];
    for (int tag = 0; tag < values.length; tag++) {
      expectEqual("tag", in.readByte(), tag);
      values[tag] = in.readLong();
      boolean onlyGrows = tag != STAT_LAST_GC_TIME && tag != STAT_BYTES_LAST_FREED && tag < STAT_HEAP_FREE;
      if (onlyGrows) {
        expectBetween("value of tag " + tag, values[tag], before[tag], after[tag]);
      }
    }
    long inUse = values[STAT_HEAP_TOTAL] - values[STAT_HEAP_FREE];
    expectEqual("one consistent sample", values[STAT_BYTES_TOTAL_ALLOCATED] - values[STAT_BYTES_TOTAL_FREED], inUse);
  }

  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes));
    VM.Stats stats = new VM.Stats();
    long[] first = Meter.sample();
    stats.sendStatData(out);
    System.gc();
    long[] second = Meter.sample();
    stats.sendStatData(out);
    long[] third = Meter.sample();

    expectEqual("bytes flushed", bytes.size(), 2 * 225);
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    checkFrame(in, first, second);
    checkFrame(in, second, third);

    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    PrintStream standardError = System.err;
    System.setErr(new PrintStream(errors, true));
    stats.sendStatData(new DataOutputStream(new PipedOutputStream()));
    System.setErr(standardError);
    expect("an I/O error goes to standard error", errors.toString().contains("Pipe not connected"));
    Checks.finish();
  }
}
