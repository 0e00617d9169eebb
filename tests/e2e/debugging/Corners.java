import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** The programs of {@link CornerSessions}, each under its session's name. */
public class Corners {
  static Object first;
  static Object second;
  static Instrumentation instrumentation;

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] args) throws Exception {
    Corners.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void before() {}

  static void after() {}

  static class Config {
    static int level = 1;
  }

  static class Base {
    static int inherited;
  }

  static class Derived extends Base {}

  static void statics() {
    Config.level = 5;
    Base.inherited = 1;
    Derived.inherited = 2;
    after();
  }

  static class Slow {
    static int turn;

    static {
      LockSupport.parkNanos(200_000_000);
    }
  }

  static void waiting() throws InterruptedException {
    StringBuffer order = new StringBuffer();
    Runnable write =
        () -> {
          Slow.turn = 1;
          order.append(Thread.currentThread().getName());
        };
    List<Thread> writers = List.of(new Thread(write, "a"), new Thread(write, "b"), new Thread(write, "c"));
    writers.forEach(Thread::start);
    for (Thread writer : writers) {
      writer.join();
    }
    System.out.println(order);
  }

  static volatile boolean isReleased;

  static void park() {
    String text = "old";
    while (!isReleased) {
      LockSupport.park();
    }
    System.out.println(text);
  }

  static void parked() throws InterruptedException {
    Thread sleeper = new Thread(Corners::park, "sleeper");
    sleeper.start();
    while (sleeper.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    System.gc();
    before();
    for (int count = 0; count < 100_000; count++) {
      first = new byte[1000];
    }
    isReleased = true;
    LockSupport.unpark(sleeper);
  }

  static final Object KEY = new Object();

  static Set<Object> keys() {
    return new HashSet<>(List.of(new Object(), KEY));
  }

  static Object failure() {
    return new IllegalStateException();
  }

  static Object folder() throws IOException {
    return Files.newDirectoryStream(Path.of("."));
  }

  static void storing() {
    new HashSet<>(List.of(1, 2)).clear();
    before();
    Set<?> keys = (Set<?>) first;
    System.out.println((first == second) + " " + keys.contains(KEY) + " " + keys.containsAll(new ArrayList<>(keys)));
    after();
    System.out.println(first + " " + ((int[]) second)[0]);
  }

  static void refusing() throws IOException {
    failure();
    folder();
    before();
    System.out.println(first);
  }

  /** Public, since it is loaded again and again. */
  public static class Plug implements Runnable {
    @Override
    public void run() {}
  }

  static void plugIn() throws Exception {
    URL[] path = {Corners.class.getProtectionDomain().getCodeSource().getLocation()};
    try (var loader = new URLClassLoader(path, null)) {
      ((Runnable) loader.loadClass("Corners$Plug").getConstructor().newInstance()).run();
    }
  }

  static void reloading() throws Exception {
    for (int count = 0; count < 4; count++) {
      plugIn();
      System.gc();
    }
  }

  static void redefining() throws Exception {
    new Plug().run();
    instrumentation.retransformClasses(Plug.class);
    new Plug().run();
  }

  static RandomAccessFile file;

  static String peek() throws IOException {
    return (char) file.read() + " of " + file.length() + ", " + UUID.randomUUID().version();
  }

  static String poke() {
    List<String> refusals = new ArrayList<>();
    for (AutoCloseable change : List.<AutoCloseable>of(() -> file.write(1), () -> file.getChannel().lock(0, 1, true))) {
      try {
        change.close();
      } catch (Exception refused) {
        refusals.add(refused.getMessage());
      }
    }
    return refusals.toString();
  }

  static void files() throws IOException {
    UUID.randomUUID();
    before();
    Files.writeString(Path.of("letters.txt"), "abcdef");
    List<FileInputStream> many = new ArrayList<>();
    while (many.size() < 950) {
      many.add(new FileInputStream("letters.txt"));
    }
    file = new RandomAccessFile("letters.txt", "rw");
    file.seek(1);
    file.read();
    after();
    System.out.println((char) file.read() + " " + many.size());
    before();
  }

  static void mapping() throws IOException {
    Path path = Files.writeString(Path.of("mapped.txt"), "old");
    try (FileChannel channel = FileChannel.open(path)) {
      first = channel.map(FileChannel.MapMode.READ_ONLY, 0, 3);
    }
    before();
    after();
    Files.writeString(path, "newer");
    before();
  }

  static void mappingUnlinked() throws IOException {
    try (FileChannel channel = FileChannel.open(Files.writeString(Path.of("mapped.txt"), "old"), READ, WRITE, DELETE_ON_CLOSE)) {
      first = channel.map(FileChannel.MapMode.READ_ONLY, 0, 3);
      before();
      after();
      channel.write(ByteBuffer.allocate(5));
      before();
    }
  }

  static void serving() throws IOException {
    InetAddress here = InetAddress.getLoopbackAddress();
    try (var server = new ServerSocket(0, 1, here);
        var client = new Socket(here, server.getLocalPort());
        var accepted = server.accept()) {
      client.getOutputStream().write(7);
      int request = accepted.getInputStream().read();
      System.out.println(request);
      after();
    }
    System.out.println(ProcessHandle.current().children().count());
  }
}
