// java-flags: -XX:+UseG1GC

import static support.Output.show;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** A listener hears of every collection, in order, with the figures that the bean has. */
public class GcNotifications {
  static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
  static final BlockingQueue<GarbageCollectionNotificationInfo> heard = new LinkedBlockingQueue<>();
  static final Map<String, Long> lastIds = new HashMap<>();
  static volatile Thread notifier;
  static volatile Object sink, inherited;
  static final ThreadLocal<String> LOCAL = new InheritableThreadLocal<>();

  static GarbageCollectionNotificationInfo next(String action) throws InterruptedException {
    while (true) {
      GarbageCollectionNotificationInfo info = heard.take();
      Long previous = lastIds.put(info.getGcName(), info.getGcInfo().getId());
      if (previous != null && previous + 1 != info.getGcInfo().getId()) {
        show("a gap after", previous);
      }
      if (info.getGcAction().equals(action) || info.getGcCause().equals(action)) {
        return info;
      }
    }
  }

  static long used(Map<String, MemoryUsage> pools) {
    return pools.values().stream().mapToLong(MemoryUsage::getUsed).sum();
  }

  public static void main(String[] args) throws Exception {
    LOCAL.set("the subscriber's");
    NotificationListener listener = (notification, handback) -> {
      notifier = Thread.currentThread();
      inherited = LOCAL.get();
      heard.add(GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData()));
      if (notification.getSequenceNumber() == 1) {
        throw new AssertionError("the next one must still come");
      }
    };
    for (GarbageCollectorMXBean collector : COLLECTORS) {
      ((NotificationEmitter) collector).addNotificationListener(listener, null, collector);
    }

    for (int i = 0; i < 200_000; i++) {
      sink = new byte[1000];
    }
    show("minor", next("end of minor GC").getGcInfo().getId() > 0);

    sink = new byte[8 << 20];
    System.gc();
    next("System.gc()");
    sink = null;
    System.gc();
    GarbageCollectionNotificationInfo full = next("System.gc()");
    GcInfo info = full.getGcInfo();
    show("major", full.getGcAction(), used(info.getMemoryUsageBeforeGc()) - used(info.getMemoryUsageAfterGc()) > 7 << 20,
        info.getStartTime() <= info.getEndTime(), info.getEndTime() <= ManagementFactory.getRuntimeMXBean().getUptime(),
        info.containsKey("GcThreadCount"));
    for (GarbageCollectorMXBean collector : COLLECTORS) {
      if (collector.getName().equals(full.getGcName())) {
        GcInfo last = collector.getLastGcInfo();
        show("last", last.getId() > info.getId() || last.getMemoryUsageAfterGc().toString().equals(
            info.getMemoryUsageAfterGc().toString()), collector.getCollectionCount() >= info.getId());
      }
      ((NotificationEmitter) collector).removeNotificationListener(listener);
    }
    show("thread", notifier.getName(), notifier.isDaemon(), notifier.getThreadGroup().getName(),
        notifier.getPriority(), notifier.getContextClassLoader() == ClassLoader.getSystemClassLoader(), inherited);
  }
}
