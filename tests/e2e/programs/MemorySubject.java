import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.invoke.MethodHandles;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

/**
 * The program that the memory commands are tried on. It takes an order from each line of its input and prints the
 * line's number with the result. Between orders it is blocked, and so allocates nothing.
 */
public class MemorySubject {
  static class Base {
    int id = -1;
  }

  static class Item extends Base {
    int id;
    long big = 1L << 40;
    double ratio = Double.NaN;
    boolean flag = true;
    char letter = 'é';
    String name = "tab\t\u001b[31m";
    Object next;
  }

  static class Node {
    Node next;
    long a, b, c, d, e, f;
  }

  static class Plugin {}

  static class Hot {
    static int step(int value) {
      return value * 31 + Inlined.twist(value);
    }
  }

  static class Inlined {
    static int twist(int value) {
      return value >>> 3;
    }
  }

  static class Cold {
    static int once() {
      return 42;
    }
  }

  /** Sends each argument after the first to the control socket that the first names, and prints the replies. */
  static class Client {
    public static void main(String[] args) throws Exception {
      for (int i = 1; i < args.length; i++) {
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(args[0]))) {
          socket.write(StandardCharsets.UTF_8.encode(args[i] + "\n"));
          String[] reply = new String(Channels.newInputStream(socket).readAllBytes(), "UTF-8").split("\n", 2);
          (reply[0].startsWith("ok") ? System.out : System.err).println(reply[1].strip());
        }
      }
    }
  }

  static final int NODE_BYTES = 64;
  static final List<Object> kept = new ArrayList<>();
  static Item[] items;
  static Node chain;
  static Object fresh;
  static Object garbage;
  static volatile boolean working;
  static List<Thread> workers = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    int number = 0;
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] words = line.split(" ");
      Object result;
      try {
        result = obey(words[0], words.length > 1 ? Integer.parseInt(words[1]) : 0);
      } catch (OutOfMemoryError error) {
        result = error;
      }
      System.out.print(++number);
      System.out.print(' ');
      System.out.println(result);
    }
  }

  static Object obey(String order, int n) throws Exception {
    switch (order) {
      case "nothing" -> {}
      case "plant" -> plant();
      case "renew" -> items[0].next = fresh = new Item();
      case "keep" -> kept.add(new byte[n << 20]);
      case "direct" -> kept.add(ByteBuffer.allocateDirect(n << 20));
      case "chain" -> grow(n);
      case "drop" -> {
        kept.clear();
        chain = null;
      }
      case "churn" -> churn(n);
      case "cycle" -> cycle(n);
      case "fill" -> fill();
      case "intern" -> {
        for (int i = 0; i < n; i++) {
          kept.add(Integer.toHexString(0x7000_0000 + i).intern());
        }
      }
      case "load" -> load();
      case "point" -> pointAt(n);
      case "watch" -> watch();
      case "outlive" -> outlive();
      case "cold" -> {
        return Cold.once();
      }
      case "hot" -> {
        return hot(n);
      }
      case "work" -> work();
      case "rest" -> rest();
      default -> throw new IllegalArgumentException(order);
    }
    return "done";
  }

  static void plant() {
    items = new Item[7];
    for (int i = 0; i < items.length; i++) {
      items[i] = new Item();
      items[i].id = i;
    }
    kept.add(new short[][] {{1, -2, 3}, new short[5000]});
  }

  static void grow(int mebibytes) {
    for (int i = 0; i < (mebibytes << 20) / NODE_BYTES; i++) {
      Node node = new Node();
      node.next = chain;
      chain = node;
    }
  }

  static void churn(int mebibytes) {
    for (int i = 0; i < mebibytes * 64; i++) {
      garbage = new byte[16 << 10];
    }
  }

  /** Makes garbage that lives long enough to become old. */
  static void cycle(int mebibytes) {
    Object[] ring = new Object[256];
    for (int i = 0; i < mebibytes * 64; i++) {
      ring[i % ring.length] = new byte[16 << 10];
    }
  }

  /** Holds the heap full until a byte of input arrives. */
  static void fill() throws Exception {
    byte[] full = "full\n".getBytes(StandardCharsets.UTF_8);
    // System.in may put off making its buffer until now, and linking a call takes memory.
    InputStream unbuffered = new FileInputStream(FileDescriptor.in);
    System.out.write(full, 0, 0);
    unbuffered.available();
    unbuffered.read(full, 0, 0);
    try {
      grow(1024);
    } catch (OutOfMemoryError expected) {
      System.out.write(full, 0, full.length);
      unbuffered.read(full, 0, 1);
    }
    chain = null;
  }

  static void load() throws Exception {
    try (InputStream file = MemorySubject.class.getResourceAsStream("MemorySubject$Plugin.class")) {
      kept.add(MethodHandles.lookup().defineHiddenClass(file.readAllBytes(), true).lookupClass());
    }
  }

  /** Overwrites a reference with a number; 0 mends it. */
  static void pointAt(int bits) throws Exception {
    Class<?> type = Class.forName("sun.misc.Unsafe"); // Naming it in the source draws a warning.
    Field field = type.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Object unsafe = field.get(null);
    Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, Item.class.getDeclaredField("next"));
    type.getMethod("putInt", Object.class, long.class, int.class).invoke(unsafe, items[0], offset, bits);
  }

  static void watch() {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    kept.add(new WeakReference<>(new Object(), queue));
    Thread watcher =
        new Thread(
            () -> {
              try {
                queue.remove();
                System.out.println("enqueued");
              } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
              }
            });
    watcher.setDaemon(true);
    watcher.start();
  }

  /** Has a thread end after this one has blocked, which leaves the VM idle with no thread to its name. */
  static void outlive() {
    Thread main = Thread.currentThread();
    new Thread(
            () -> {
              while (!main.getStackTrace()[0].getMethodName().equals("readBytes")) {
                Thread.yield();
              }
              System.out.println("ending");
            })
        .start();
  }

  static int hot(int rounds) {
    int value = 1;
    for (int i = 0; i < rounds; i++) {
      value = Hot.step(value);
    }
    return value;
  }

  /** One thread computes, and one starts threads that end at once. Both check their answers. */
  static void work() {
    working = true;
    IntUnaryOperator compute = rounds -> String.valueOf(hot(rounds)).concat("" + rounds).hashCode();
    repeat(() -> compute.applyAsInt(5000));
    repeat(
        () -> {
          int[] result = new int[1];
          Thread brief = new Thread(() -> result[0] = compute.applyAsInt(10));
          brief.start();
          while (brief.isAlive()) {
            Thread.yield();
          }
          return result[0];
        });
  }

  static void repeat(IntSupplier task) {
    Thread worker =
        new Thread(
            () -> {
              int expected = task.getAsInt();
              while (working) {
                if (task.getAsInt() != expected) {
                  throw new IllegalStateException("the answer changed");
                }
              }
            });
    workers.add(worker);
    worker.start();
  }

  static void rest() throws InterruptedException {
    working = false;
    for (Thread worker : workers) {
      worker.join();
    }
  }
}
