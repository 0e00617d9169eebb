// java-flags: -Xmx1g -Xms1g
// gc-stress: off

import static support.Checks.expectBetween;

import com.sun.squawk.VM;
import support.Checks;
import support.Classes;

/** Generating classes causes full collections even when the heap has plenty of room. */
public class CollectionsForClasses {
  public static void main(String[] args) {
    byte[] bytes = Classes.bytesOf("CollectionsForClasses");
    int before = VM.Stats.getFullGCCount();
    for (long defined = 0; defined < 16 << 20; defined += bytes.length) {
      new Classes.Loader().define(bytes);
    }
    expectBetween("full collections for 16 MiB of class files", VM.Stats.getFullGCCount() - before, 2, 16);
    Checks.finish();
  }
}
