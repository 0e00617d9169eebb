import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Prints what the VM took from its machine. An argument asks for more. */
public class Sized {
  public static void main(String[] args) {
    Runtime runtime = Runtime.getRuntime();
    System.out.println("max_mib " + (runtime.maxMemory() >> 20));
    System.out.println("total_mib " + (runtime.totalMemory() >> 20));
    System.out.println("processors " + runtime.availableProcessors());
    switch (args.length == 0 ? "" : args[0]) {
      case "flag" -> System.out.println(args[1] + " "
          + ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(args[1]).getValue());
      case "system" -> System.out.println("system_mib "
          + (ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20));
      case "fill" -> fill();
      default -> {}
    }
  }

  static void fill() {
    List<byte[]> kept = new ArrayList<>();
    try {
      while (true) {
        kept.add(new byte[1 << 16]);
      }
    } catch (OutOfMemoryError e) {
      kept.clear();
      System.out.println("full");
    }
  }
}
