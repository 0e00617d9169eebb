// java-flags: -Xmx1g -Xms1g
// gc-stress: off

import static support.Checks.expectBetween;

import com.sun.squawk.VM;
import support.Checks;

/** Generating classes causes full collections even when the heap has plenty of room. */
public class CollectionsForClasses {
  static final class Throwaway extends ClassLoader {
    Throwaway(byte[] bytes) {
      defineClass(null, bytes, 0, bytes.length);
    }
  }

  public static void main(String[] args) throws Exception {
    byte[] bytes;
    try (var in = CollectionsForClasses.class.getResourceAsStream("CollectionsForClasses.class")) {
      bytes = in.readAllBytes();
    }
    int before = VM.Stats.getFullGCCount();
    for (long defined = 0; defined < 16 << 20; defined += bytes.length) {
      new Throwaway(bytes);
    }
    expectBetween("full collections for 16 MiB of class files", VM.Stats.getFullGCCount() - before, 2, 16);
    Checks.finish();
  }
}
