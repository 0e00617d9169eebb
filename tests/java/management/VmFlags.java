// gc-stress-1: on
// java-flags: -XX:MaxRAMPercentage=12.5 -Xss2m -XX:-UseContainerSupport

import static support.Output.attempt;
import static support.Output.show;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** The flags have HotSpot's types and origins, and those that it lets a program set take effect. */
public class VmFlags {
  static int[] missing;

  public static void main(String[] args) {
    HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    flags.setVMOption("HeapDumpPath", "/dumps/here");
    flags.setVMOption("ShowCodeDetailsInExceptionMessages", "false");
    for (String name : List.of("MaxHeapSize", "MaxRAMPercentage", "MinRAMPercentage", "ThreadStackSize",
        "UseContainerSupport", "ActiveProcessorCount", "DisableExplicitGC", "HeapDumpOnOutOfMemoryError",
        "HeapDumpPath", "ShowCodeDetailsInExceptionMessages")) {
      show(name, flags.getVMOption(name));
    }
    attempt("read-only", () -> {
      flags.setVMOption("MaxHeapSize", "1");
      return null;
    });
    try {
      show("length", missing.length);
    } catch (NullPointerException e) {
      show("message", e.getMessage());
    }
  }
}
