// java-flags: -XX:ActiveProcessorCount=-1 -XX:ActiveProcessorCount=37
import static support.Output.show;

import java.lang.management.ManagementFactory;
import java.util.concurrent.ForkJoinPool;

/** The last flag sets the number of processors, wherever the class library asks for it. */
public class ProcessorCount {
  public static void main(String[] args) {
    show("runtime", Runtime.getRuntime().availableProcessors());
    show("bean", ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors());
    show("common pool", ForkJoinPool.getCommonPoolParallelism());
  }
}
