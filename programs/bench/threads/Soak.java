import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

/** Makes and drops all that a VM could leak for the given seconds, and prints "resident KIB" at even intervals. */
public class Soak {
  private static final int SAMPLES = 20;
  private static final int CONTENDERS = 8;
  private static final int ENTRIES = 50;
  private static final int[][] RETAINED = new int[20_000][];

  static class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static void check(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError(what);
    }
  }

  static <T> FutureTask<T> fork(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  static void sockets(ServerSocket server, int round) throws Exception {
    byte[] message = ("round " + round).repeat(100).getBytes();
    FutureTask<Long> echo = fork(() -> {
      try (Socket socket = server.accept()) {
        return socket.getInputStream().transferTo(socket.getOutputStream());
      }
    });
    try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
      socket.getOutputStream().write(message);
      socket.shutdownOutput();
      check(Arrays.equals(message, socket.getInputStream().readAllBytes()), "the echo differs");
    }
    check(echo.get() == message.length, "the echo's length differs");
  }

  // Yielding between the read and the write forces contention, and loses updates if a lock fails.
  static void increment(int[] counter) {
    int seen = counter[0];
    Thread.yield();
    counter[0] = seen + 1;
  }

  static void locks() throws Exception {
    ReentrantLock lock = new ReentrantLock();
    int[] underMonitor = {0};
    int[] underLock = {0};
    List<FutureTask<Void>> contenders = new ArrayList<>();
    for (int i = 0; i < CONTENDERS; i++) {
      contenders.add(fork(() -> {
        for (int entry = 0; entry < ENTRIES; entry++) {
          synchronized (underMonitor) {
            increment(underMonitor);
          }
          lock.lock();
          try {
            increment(underLock);
          } finally {
            lock.unlock();
          }
        }
        return null;
      }));
    }
    for (FutureTask<Void> contender : contenders) {
      contender.get();
    }
    check(underMonitor[0] == CONTENDERS * ENTRIES && underLock[0] == CONTENDERS * ENTRIES, "an update was lost");
  }

  static void writeMethod(DataOutputStream out, int name, int descriptor, int... code) throws IOException {
    writeShorts(out, 1, name, descriptor, 1, 8); // Public, with one attribute: Code.
    out.writeInt(12 + code.length);
    writeShorts(out, 1, 1); // Stack and locals.
    out.writeInt(code.length);
    for (int codeByte : code) {
      out.write(codeByte);
    }
    writeShorts(out, 0, 0);
  }

  static void writeShorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeShort(value);
    }
  }

  /** An IntSupplier of the value. Each has a name of its own, so that leaked names show too. */
  static byte[] supplierClass(int value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    writeShorts(out, 0xcafe, 0xbabe, 0, 61, 15);
    String[] texts = {
      "Generated" + value, "java/lang/Object", "java/util/function/IntSupplier", "<init>", "()V", "getAsInt", "()I",
      "Code"
    };
    for (String text : texts) { // Constants 1 to 8.
      out.write(1);
      out.writeUTF(text);
    }
    for (int name = 1; name <= 3; name++) { // 9 to 11: the classes.
      out.write(7);
      out.writeShort(name);
    }
    out.write(12); // 12 and 13: Object's constructor.
    writeShorts(out, 4, 5);
    out.write(10);
    writeShorts(out, 10, 12);
    out.write(3); // 14: the value.
    out.writeInt(value);
    writeShorts(out, 0x21, 9, 10, 1, 11, 0, 2); // One interface, no fields, two methods.
    writeMethod(out, 4, 5, 0x2a, 0xb7, 0, 13, 0xb1); // aload_0, invokespecial, return
    writeMethod(out, 6, 7, 0x12, 14, 0xac); // ldc, ireturn
    writeShorts(out, 0);
    return bytes.toByteArray();
  }

  static void classes(int round) throws Exception {
    byte[] bytes = supplierClass(round);
    Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
    for (Class<?> type : List.of(new Loader().define(bytes), hidden)) {
      check(((IntSupplier) type.getConstructor().newInstance()).getAsInt() == round, "a class has the wrong value");
    }
  }

  // Each array lives for a hundred rounds, so every collection has survivors to move.
  static void garbage(int round) {
    for (int i = 0; i < 200; i++) {
      int slot = (int) ((round * 200L + i) % RETAINED.length);
      check(RETAINED[slot] == null || RETAINED[slot][0] == slot, "a retained array is damaged");
      RETAINED[slot] = new int[16 + i];
      RETAINED[slot][0] = slot;
    }
  }

  static String residentKib() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmRSS:")) {
        return line.split("\\s+")[1];
      }
    }
    throw new IOException("the process's status has no VmRSS");
  }

  public static void main(String[] args) throws Exception {
    long interval = Long.parseLong(args[0]) * 1_000_000_000 / SAMPLES;
    long start = System.nanoTime();
    int round = 0;
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (int sample = 1; sample <= SAMPLES; sample++) {
        do {
          sockets(server, round);
          locks();
          classes(round);
          garbage(round++);
          // Closed connections linger, and at full speed they would use up the ports.
          Thread.sleep(2);
        } while (System.nanoTime() - start < sample * interval);
        System.out.println("resident " + residentKib());
      }
    }
    System.out.println("Soak " + round + " " + (System.nanoTime() - start));
  }
}
