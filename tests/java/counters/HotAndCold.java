// gc-stress: off

import static support.Checks.expectEqual;

import com.sun.squawk.VM;
import support.Checks;

/** Optimising a method does not change what a collection frees: an inlined call lets go of a used argument too. */
public class HotAndCold {
  static long freedBy(boolean collect) {
    if (!collect) {
      return 0;
    }
    System.gc();
    return VM.Stats.getBytesLastFreed();
  }

  static long use(byte[] argument, boolean collect) {
    return freedBy(argument.length > 0 && collect);
  }

  static long job(boolean collect) {
    return use(new byte[1_012], collect);
  }

  static long measure() {
    freedBy(true);
    freedBy(true);
    return job(true);
  }

  public static void main(String[] args) {
    measure();
    expectEqual("freed when cold", measure(), 1_024);
    for (int i = 0; i < 5_000; i++) {
      job(false);
    }
    expectEqual("freed when hot", measure(), 1_024);
    Checks.finish();
  }
}
