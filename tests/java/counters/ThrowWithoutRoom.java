// java-flags: -Xmx8m
// gc-stress: off

import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import support.Checks;

/** A throw is one throw, also when the heap has no room for its stack trace. */
public class ThrowWithoutRoom {
  static Object[] ballast;
  static Object spare;

  static void fillHeap(int bytesAtATime) {
    try {
      while (true) {
        ballast = new Object[] {ballast, new byte[bytesAtATime]};
      }
    } catch (OutOfMemoryError expected) {
      // As full as this size can make it.
    }
  }

  static int throwsAtDepth(int depth) {
    if (depth > 0) {
      return throwsAtDepth(depth - 1);
    }
    spare = new byte[300];
    fillHeap(5_000);
    fillHeap(0);
    spare = null;
    int before = VM.Stats.getThrowCount();
    try {
      throw new IllegalStateException();
    } catch (IllegalStateException | OutOfMemoryError expected) {
      ballast = null;
    }
    return VM.Stats.getThrowCount() - before;
  }

  public static void main(String[] args) {
    throwsAtDepth(0);
    expectEqual("throws", throwsAtDepth(900), 1);
    Checks.finish();
  }
}
