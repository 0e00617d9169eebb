import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachOperationFailedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The clients of the attach cases, and the programs that are their own. */
public class Attaching {
  static volatile boolean isDone;
  static long turns;

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "malformed" -> sendMalformed(args[1]);
      case "ask" -> System.out.print(ask(args[1], "1\0jcmd\0VM.version\0\0\0"));
      case "console" -> connectAsConsole(args[1]);
      case "beans" -> readBeans(args[1]);
      case "dump" -> dumpOwnHeap();
      case "tool" -> attachTo(args[1]);
      case "failing" -> askForWhatFails(args[1]);
      case "self", "child" -> attachBesideOtherThreads(args[0]);
      case "explored" -> attachOnceForked(args[1]);
      case "mute" -> startToolThatNeedsInput();
      case "read" -> System.exit(System.in.read());
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  static SocketChannel send(String pid, String request) throws IOException {
    SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of("/tmp/.java_pid" + pid));
    channel.write(ByteBuffer.wrap(request.getBytes(StandardCharsets.ISO_8859_1)));
    return channel;
  }

  /** Failing to connect is no answer, and ends the client. */
  static String ask(String pid, String request) throws IOException {
    StringBuilder reply = new StringBuilder();
    SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of("/tmp/.java_pid" + pid));
    try (channel) {
      channel.write(StandardCharsets.ISO_8859_1.encode(request));
      channel.shutdownOutput();
      var input = Channels.newInputStream(channel);
      for (int c; (c = input.read()) >= 0; ) reply.append(c == '\n' ? '|' : (char) c);
    } catch (IOException hungUp) {
      // The VM does not read the rest of what it refuses.
    }
    return reply + "\n";
  }

  static void sendMalformed(String pid) throws IOException {
    List<SocketChannel> silent = new ArrayList<>();
    for (int i = 0; i < 100; i++) silent.add(send(pid, i % 2 == 0 ? "" : "1\0threadd"));
    for (int i = 0; i < 20; i++) send(pid, "1\0threaddump\0-l\0\0\0").close();
    String[] requests = {
      "", "1\0jcmd\0", "7\0jcmd\0\0\0\0", "\u00ff\u00fe\0", "1\0jcmd\0" + "x".repeat(70_000), "1\0fly\u001b\0\0\0\0",
      "1\0jcmd\0GC.fly\0\0\0", "1\0jcmd\0GC.run now\0\0\0", "1\0jcmd\0Thread.print -l=maybe\0\0\0",
      "1\0jcmd\0GC.heap_dump 'open\0\0\0", "1\0jcmd\0GC.heap_dump\0\0\0", "1\0dumpheap\0x.gz\0-live\0" + "1\0",
      "1\0inspectheap\0-some\0\0\0", "1\0setflag\0MaxHeapSize\0" + "1\0\0", "1\0jcmd\0VM.uptime\0\0\0"
    };
    for (String request : requests) System.out.print(ask(pid, request));
    for (SocketChannel channel : silent) channel.close();
  }

  static void connectAsConsole(String pid) throws Exception {
    VirtualMachine vm = VirtualMachine.attach(pid);
    System.out.println("command " + vm.getAgentProperties().getProperty("sun.java.command"));
    String address = vm.getAgentProperties().getProperty("com.sun.management.jmxremote.localConnectorAddress");
    System.out.println("was started " + (address != null));
    readBeans(address != null ? address : vm.startLocalManagementAgent());
  }

  static void readBeans(String address) throws Exception {
    try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(address))) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      System.out.println("vm " + server.getAttribute(new ObjectName("java.lang:type=Runtime"), "VmName"));
      Object deadlocked = server.invoke(new ObjectName("java.lang:type=Threading"), "findDeadlockedThreads", null, null);
      System.out.println("deadlocked " + ((long[]) deadlocked).length);
    }
  }

  static void dumpOwnHeap() throws Exception {
    Class.forName("Questioned"); // DumpReader looks for it
    var bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    for (int i = 0; i < 100; i++) Attached.kept.add(new Attached.Kept(i));
    Attached.kept.subList(60, 100).clear();
    bean.dumpHeap("all.hprof", false);
    bean.dumpHeap("live.hprof", true);
    for (String path : List.of("live.hprof", "missing/live.hprof")) {
      try {
        bean.dumpHeap(path, true);
      } catch (IOException e) {
        System.out.println(e);
      }
    }
  }

  public static void agentmain(String options) {
    Thread self = Thread.currentThread();
    System.setProperty("agent.ran", options + " on " + self.getName() + (self.isDaemon() ? ", a daemon" : ""));
  }

  // Java code answers the first request, and the second is answered between time slices.
  static void attachTo(String pid) throws Exception {
    VirtualMachine vm = VirtualMachine.attach(pid);
    vm.loadAgent("agent.jar", pid);
    String note = vm.getSystemProperties().getProperty("agent.ran");
    if (!note.equals(pid + " on Attach Listener, a daemon")) throw new AssertionError(note);
    vm.detach();
  }

  static void askForWhatFails(String pid) throws Exception {
    VirtualMachine vm = VirtualMachine.attach(pid);
    try {
      vm.loadAgent("absent.jar");
    } catch (AgentLoadException e) {
      System.out.println(e.getMessage());
    }
    try {
      vm.loadAgentLibrary("absent");
    } catch (AgentLoadException e) {
      System.out.println(e.getMessage());
    }
    try {
      vm.startManagementAgent(new Properties());
    } catch (AttachOperationFailedException e) {
      System.out.println(e.getMessage());
    }
  }

  static ProcessBuilder java(String... arguments) {
    String launcher = System.getProperty("java.home") + "/bin/java";
    var builder = new ProcessBuilder(launcher, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"));
    builder.command().addAll(List.of(arguments));
    return builder;
  }

  static void attachToSelf(String how) throws Exception {
    String pid = Long.toString(ProcessHandle.current().pid());
    if (!Files.readSymbolicLink(Path.of("/proc/self")).toString().equals(pid)) throw new AssertionError("a stale pid");
    System.clearProperty("agent.ran");
    if (how.equals("self")) {
      attachTo(pid);
    } else if (java("Attaching", "tool", pid).start().waitFor() != 0) {
      throw new AssertionError("the child failed");
    }
  }

  // How far the others get, and the clock, show any real time that has leaked in.
  static void attachBesideOtherThreads(String how) throws Exception {
    Thread ticker = Attached.start("ticker", () -> {
      for (; !isDone; turns++) LockSupport.parkNanos(100_000);
    });
    attachToSelf(how);
    Thread spinner = Attached.start("spinner", () -> {
      while (!isDone) turns++;
    });
    attachToSelf(how);
    isDone = true;
    ticker.join();
    spinner.join();
    System.out.println(turns + " turns until " + System.nanoTime());
  }

  static void attachOnceForked(String how) throws Exception {
    attachToSelf(how);
    Thread other = Attached.start("other", () -> turns++);
    turns++;
    other.join();
    attachToSelf(how);
    Files.writeString(Path.of("pids"), ProcessHandle.current().pid() + "\n");
  }

  static void startToolThatNeedsInput() throws Exception {
    Process child = java("Attaching", "read", Long.toString(ProcessHandle.current().pid())).start();
    child.getOutputStream().write(42);
    child.getOutputStream().close();
    System.out.println(child.waitFor());
  }
}
