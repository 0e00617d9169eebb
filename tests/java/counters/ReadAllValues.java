import static com.sun.squawk.VM.Stats.NUM_STAT_VALUES;
import static com.sun.squawk.VM.Stats.STAT_FIRST_COUNT_STAT;
import static support.Checks.expect;
import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import java.util.Arrays;
import support.Checks;
import support.Meter;

/** Taking a sample moves no count, and writes all of the array's first 25 elements or none. */
public class ReadAllValues {
  static long[] filled(int length) {
    long[] values = new long[length];
    Arrays.fill(values, -1);
    return values;
  }

  static boolean refuses(long[] values) {
    try {
      VM.Stats.readAllValues(values);
      return false;
    } catch (RuntimeException e) {
      return true;
    }
  }

  public static void main(String[] args) throws Exception {
    long[] roomy = filled(NUM_STAT_VALUES + 1);
    long[] change = Meter.changes(() -> VM.Stats.readAllValues(roomy));
    for (int tag = STAT_FIRST_COUNT_STAT; tag < NUM_STAT_VALUES; tag++) {
      expectEqual("change in tag " + tag, change[tag], 0);
    }
    expect("every tag is written", Arrays.stream(roomy, 0, NUM_STAT_VALUES).allMatch(value -> value >= 0));
    expectEqual("and nothing more", roomy[NUM_STAT_VALUES], -1);

    long[] tooShort = filled(NUM_STAT_VALUES - 1);
    expect("a short array is refused", refuses(tooShort));
    expect("and left alone", Arrays.equals(tooShort, filled(NUM_STAT_VALUES - 1)));
    expect("null is refused", refuses(null));
    Checks.finish();
  }
}
