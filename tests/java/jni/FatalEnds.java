// gc-stress: off

import static support.Output.show;

import java.nio.file.Files;
import java.nio.file.Path;
import support.ChildVm;
import support.NativeLibrary;

/** FatalError and a wild store in C both end the process, after naming the Java code that led there. */
public class FatalEnds {
  /** Calls FatalError for address 0, and stores to any other. */
  static native void die(long address);

  static void culprit(long address) {
    die(address);
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      NativeLibrary.load();
      culprit(Long.parseLong(args[0]));
      return;
    }
    for (String address : new String[] {"0", "16"}) {
      Process child = ChildVm.start(FatalEnds.class, address);
      String report = new String(child.getInputStream().readAllBytes());
      Path log = Path.of("hs_err_pid" + child.pid() + ".log"); // where HotSpot puts the stack
      if (Files.exists(log)) {
        report += Files.readString(log);
        Files.delete(log);
      }
      show(address, child.waitFor() != 0, report.contains("as asked"), report.contains("SIGSEGV at")
          || report.contains("SIGSEGV (0xb) at"), report.contains("FatalEnds.culprit"));
    }
  }
}
