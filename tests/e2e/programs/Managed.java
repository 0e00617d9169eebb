import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** Prints all that the beans tell it. With an argument it subscribes to their notifications too. */
public class Managed {
  static volatile Object sink;

  static void subscribe() {
    NotificationListener printer = (notification, handback) ->
        System.out.println(notification.getType() + " " + notification.getTimeStamp());
    ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener(printer, null, null);
    ManagementFactory.getMemoryPoolMXBeans().get(0).setCollectionUsageThreshold(1);
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector).addNotificationListener((notification, handback) -> {
        var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
        System.out.println(info.getGcName() + " by " + info.getGcCause() + " at " + info.getGcInfo().getEndTime()
            + " leaves " + info.getGcInfo().getMemoryUsageAfterGc());
      }, null, null);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    threads.setThreadContentionMonitoringEnabled(true);
    if (args.length > 0) {
      subscribe();
    }
    for (int i = 0; i < 100_000; i++) {
      sink = new byte[1000];
    }
    System.gc();
    Thread.sleep(250);
    for (ThreadInfo info : threads.dumpAllThreads(true, false)) {
      System.out.println(info.getThreadName() + " waited " + info.getWaitedTime() + " blocked " + info.getBlockedTime()
          + " " + Arrays.toString(info.getLockedMonitors()));
    }
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      System.out.println(collector.getName() + " " + collector.getCollectionCount() + " " + collector.getCollectionTime());
    }
    System.out.println("up " + ManagementFactory.getRuntimeMXBean().getUptime() + " since "
        + ManagementFactory.getRuntimeMXBean().getStartTime());
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      System.out.println(pool.getName() + " " + pool.getPeakUsage());
    }
  }
}
