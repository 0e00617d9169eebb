import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;

/** Prints what the beans say of virtual threads and their carriers, and has them write a dump. */
final class VirtualBeans {
  static final ThreadMXBean bean = ManagementFactory.getThreadMXBean();

  static String describe(ThreadInfo info) {
    List<String> frames =
        Arrays.stream(info.getStackTrace())
            .map(frame -> frame.getClassName() + "." + frame.getMethodName())
            .filter(name -> !name.contains("$$Lambda"))
            .limit(3)
            .toList();
    return String.join(
        " ",
        info.getThreadName().replaceAll("ForkJoinPool.*", "carrier"),
        info.getThreadState().toString(),
        info.getLockInfo() == null ? "-" : info.getLockInfo().getClassName(),
        String.valueOf(info.getLockOwnerName()).replaceAll("ForkJoinPool.*", "carrier"),
        Arrays.stream(info.getLockedMonitors())
            .map(held -> held.getClassName() + "@" + held.getLockedStackDepth())
            .toList()
            .toString(),
        Arrays.stream(info.getLockedSynchronizers()).map(LockInfo::getClassName).toList().toString(),
        frames.toString());
  }

  static List<String> names(long[] ids) {
    return Arrays.stream(bean.getThreadInfo(ids == null ? new long[0] : ids))
        .map(info -> info.getThreadName().replaceAll("ForkJoinPool.*", "carrier"))
        .sorted()
        .toList();
  }

  static boolean isOurs(ThreadInfo info) {
    return info.getThreadName().matches("[pv]-.*")
        || Arrays.stream(info.getStackTrace()).anyMatch(frame -> frame.getMethodName().equals("runContinuation"));
  }

  public static void main(String[] args) throws Exception {
    VirtualScenes.waits();
    Arrays.stream(bean.dumpAllThreads(true, true))
        .filter(VirtualBeans::isOurs)
        .map(VirtualBeans::describe)
        .sorted()
        .forEach(System.out::println);
    long id = VirtualScenes.threads.get("v-spinning").getId();
    System.out.println("by id: " + bean.getThreadInfo(id) + " " + bean.getThreadCpuTime(id));
    System.out.println("deadlocked on monitors: " + names(bean.findMonitorDeadlockedThreads()));
    System.out.println("deadlocked: " + names(bean.findDeadlockedThreads()));

    Class<?> format = Class.forName(HotSpotDiagnosticMXBean.class.getName() + "$ThreadDumpFormat");
    HotSpotDiagnosticMXBean.class
        .getMethod("dumpThreads", String.class, format)
        .invoke(
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class),
            args[0],
            format.getField("JSON").get(null));
  }
}
