// gc-stress-1: on
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import support.Blocked;
import support.ChildVm;

/** Calls that return although poll says that they would not, and calls that wait although no descriptor says so. */
public class ReadinessIsNoPromise {
  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      asChild(args[0]);
      return;
    }
    show("random device", new SecureRandom(new byte[] {1}).generateSeed(2).length);
    fillPipes();
    openFifo();
    linger();
    lockInCycle();
    Process child = ChildVm.start(ReadinessIsNoPromise.class, "one-way");
    child.inputReader().lines().forEach(System.out::println);
  }

  static void asChild(String role) throws Exception {
    if (role.equals("one-way")) {
      attemptWithMessage("write to input", () -> {
        new FileOutputStream(FileDescriptor.in).write(1);
        return null;
      });
      attemptWithMessage("read from output", () -> new FileInputStream(FileDescriptor.out).read());
      return;
    }
    try (FileChannel file = FileChannel.open(Path.of("cycle"), WRITE)) {
      file.lock(1, 1, false);
      file.lock(0, 1, false);
    }
  }

  static void fillPipes() throws Exception {
    Pipe pipe = Pipe.open();
    int written = 0;
    while (written < 65_000) {
      written += pipe.sink().write(ByteBuffer.allocate(32));
    }
    show("small writes", written, pipe.source().read(ByteBuffer.allocate(1 << 17)));

    // JDK 25 does not hand this to the kernel, and writes until all has gone.
    if (Runtime.version().feature() < 25) {
      try (FileChannel large = FileChannel.open(Files.write(Path.of("large"), new byte[1 << 20]))) {
        long moved = large.transferTo(0, large.size(), pipe.sink());
        show("transfer of what fits", moved, pipe.source().read(ByteBuffer.allocate(1 << 17)));
      }
    }

    // A FIFO cannot be asked not to block, as no pipe can on older kernels.
    try (RandomAccessFile fifo = new RandomAccessFile(newFifo("both"), "rw")) {
      for (int i = 0; i < 2048; i++) {
        fifo.write(new byte[32]);
      }
      Blocked writer = Blocked.in("write0", () -> {
        fifo.write(7);
        return "written";
      });
      fifo.readFully(new byte[2048 * 32]);
      show("full FIFO", fifo.read(), writer.outcome());
    }
  }

  static String newFifo(String name) throws Exception {
    Files.deleteIfExists(Path.of(name));
    new ProcessBuilder("mkfifo", name).start().waitFor();
    return name;
  }

  static void openFifo() throws Exception {
    String name = newFifo("fifo");
    Blocked reader = Blocked.in("open0", () -> {
      try (InputStream in = new FileInputStream(name)) {
        return in.read();
      }
    });
    try (OutputStream out = Files.newOutputStream(Path.of(name))) {
      out.write(9);
    }
    show("FIFO opened from both ends", reader.outcome());
  }

  static void linger() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setReceiveBufferSize(4096);
      Socket client = new Socket();
      client.setSendBufferSize(1 << 17);
      client.connect(server.getLocalSocketAddress());
      client.setSoLinger(true, 600);
      client.getOutputStream().write(new byte[100_000]);
      Blocked closer = Blocked.in("close0", () -> {
        client.close();
        return "closed";
      });
      try (Socket peer = server.accept()) {
        show("lingering", peer.getInputStream().readAllBytes().length, closer.outcome());
      }
    }
  }

  static void lockInCycle() throws Exception {
    try (FileChannel file = FileChannel.open(Path.of("cycle"), CREATE, WRITE)) {
      file.lock(0, 1, false);
      Process child = ChildVm.start(ReadinessIsNoPromise.class, "lock");
      while (Files.readAllLines(Path.of("/proc/locks")).stream()
          .noneMatch(line -> line.contains("->") && line.contains(" " + child.pid() + " "))) {
        Thread.sleep(10);
      }
      attemptWithMessage("cycle of locks", () -> file.lock(1, 1, false));
    }
  }
}
