// java-flags: -Xss256k --illegal-access=permit -Xverify -Xminf0.2 -XX:MaxDirectMemorySize=8m
import static support.Output.attempt;
import static support.Output.show;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import support.Threads;

/** The launcher gives the VM's OS thread only what -Xss asks for. The other flags are common in scripts too. */
public class SmallMainStack {
  public static Object recurse() throws ReflectiveOperationException {
    return SmallMainStack.class.getMethod("recurse").invoke(null);
  }

  public static void main(String[] args) throws Exception {
    Threads.start(() -> show("another thread")).join();
    try {
      recurse();
    } catch (ReflectiveOperationException | StackOverflowError expected) {
      show("recovered");
    }
    HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    for (String name : List.of("ThreadStackSize", "MaxDirectMemorySize", "UseCompressedClassPointers")) {
      attempt(name, () -> flags.getVMOption(name).getValue());
    }
  }
}
