// java-flags: -Dcolour=green

import static support.Output.attempt;
import static support.Output.show;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.util.List;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

/** The runtime, class-loading, memory and collector beans agree with what the program does. */
public class PlatformBeans {
  static Object kept;

  static class Unloaded {}

  static void runtime() throws InterruptedException {
    RuntimeMXBean bean = ManagementFactory.getRuntimeMXBean();
    long uptime = bean.getUptime();
    Thread.sleep(20);
    show("runtime", bean.getPid() == ProcessHandle.current().pid(), bean.getInputArguments().contains("-Dcolour=green"),
        bean.getUptime() - uptime >= 19, bean.getStartTime() <= System.currentTimeMillis(), bean.getSpecVersion(),
        bean.getManagementSpecVersion());
  }

  static void classes() {
    ClassLoadingMXBean bean = ManagementFactory.getClassLoadingMXBean();
    long loaded = bean.getTotalLoadedClassCount();
    kept = new Unloaded();
    show("classes", bean.getTotalLoadedClassCount() > loaded, bean.getLoadedClassCount() > 400, bean.isVerbose());
  }

  static void memory() {
    List<GarbageCollectorMXBean> collectors = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
    kept = new byte[8 << 20];
    MemoryUsage holding = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    kept = null;
    long before = collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    System.gc();
    long after = collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    show("heap", holding.getUsed() > 8 << 20, holding.getMax() == Runtime.getRuntime().maxMemory(), after > before);
    show("last collection", collectors.stream().map(GarbageCollectorMXBean::getLastGcInfo)
        .anyMatch(info -> info != null && info.getDuration() >= 0 && freedBy(info) > 7 << 20));

    long peak = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      peak += pool.getType() == MemoryType.HEAP ? pool.getPeakUsage().getUsed() : 0;
      pool.resetPeakUsage();
    }
    show("pools", peak > 8 << 20, ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() > 0);
  }

  static long freedBy(GcInfo info) {
    return info.getMemoryUsageBeforeGc().values().stream().mapToLong(MemoryUsage::getUsed).sum()
        - info.getMemoryUsageAfterGc().values().stream().mapToLong(MemoryUsage::getUsed).sum();
  }

  /** As a monitoring tool does. An attribute may be unsupported, but may fail in no other way. */
  static void readEveryAttribute() throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    for (ObjectName name : server.queryNames(null, null)) {
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
        try {
          server.getAttribute(name, attribute.getName());
        } catch (RuntimeMBeanException e) {
          if (!(e.getCause() instanceof UnsupportedOperationException)) {
            throw e;
          }
        }
      }
    }
  }

  public static void main(String[] args) throws Exception {
    runtime();
    classes();
    memory();
    readEveryAttribute();
    HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    for (String name : List.of("MaxHeapSize", "UseCompressedOops", "ObjectAlignmentInBytes", "NoSuchFlag")) {
      attempt(name, () -> flags.getVMOption(name).getValue());
    }
  }
}
