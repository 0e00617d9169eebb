// gc-stress: 7

import static support.Output.show;

/** Deep traces are nearly all that is allocated here, so collections land while one is being filled in or read. */
public class CollectionDuringBacktrace {
  static Throwable descend(int depth, int[] empty) {
    if (depth > 0) {
      return descend(depth - 1, empty);
    }
    try {
      return empty == null ? new Exception("made") : new Exception("element " + empty[0]);
    } catch (ArrayIndexOutOfBoundsException e) {
      return e;
    }
  }

  public static void main(String[] args) {
    Throwable[] kept = new Throwable[12];
    for (int i = 0; i < 600; i++) {
      kept[i % kept.length] = descend(2 * i % 1100, i % 2 == 0 ? null : new int[0]);
    }
    for (int i = 0; i < kept.length; i += 5) {
      StackTraceElement[] trace = kept[i].getStackTrace();
      show(kept[i].getMessage(), trace.length, trace[0], trace[trace.length - 1]);
    }
  }
}
