import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.Objects;

/** Library methods that a VM may replace with its own code. */
public class BitIntrinsics {
  public static void main(String[] args) {
    for (long value : new long[] {0, 1, -1, 0x80, 0x80000000L, 0x0123456789abcdefL, Long.MIN_VALUE, Long.MAX_VALUE}) {
      int word = (int) value;
      show(
          "int",
          Integer.bitCount(word),
          Integer.numberOfLeadingZeros(word),
          Integer.numberOfTrailingZeros(word),
          Integer.reverseBytes(word),
          Integer.rotateLeft(word, 35),
          Math.abs(word),
          Math.min(word, 1),
          Math.max(word, -1));
      show(
          "long",
          Long.bitCount(value),
          Long.numberOfLeadingZeros(value),
          Long.numberOfTrailingZeros(value),
          Long.reverseBytes(value),
          Long.rotateRight(value, 67),
          Math.abs(value),
          Math.min(value, 1),
          Math.floorMod(value, -7));
      attemptWithMessage("  exact int", () -> Math.addExact(word, word));
      attemptWithMessage("  exact long", () -> Math.multiplyExact(value, value));
      attemptWithMessage("  index", () -> Objects.checkIndex(word, 2));
    }
  }
}
