package support;

import java.util.Arrays;

/** Makes the collector move things. */
public final class Garbage {
  private static Object sink;

  private Garbage() {}

  /** Leaves a dead object behind, so that whatever is allocated next moves in the next collection. */
  public static void leaveGap() {
    sink = new byte[40];
    sink = null;
  }

  /** Collects and returns its argument, so that it can sit in the middle of an expression. */
  public static int collect(int result) {
    System.gc();
    // Overwrites the places that objects moved from, so that a stale reference shows.
    for (int i = 0; i < 8; i++) {
      long[] filler = new long[200];
      Arrays.fill(filler, -1);
      sink = filler;
    }
    sink = null;
    return result;
  }
}
