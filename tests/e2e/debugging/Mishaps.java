import com.sun.jdi.ClassType;
import com.sun.jdi.InternalException;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.request.StepRequest;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** Debuggers that go wrong: {@code Mishaps NAME COMMAND...}. */
public class Mishaps {
  static final byte[] HANDSHAKE = "JDWP-Handshake".getBytes(StandardCharsets.US_ASCII);

  static Target target;

  /** Speaks the protocol by hand. */
  static final class Wire implements AutoCloseable {
    final Socket socket = new Socket(InetAddress.getLoopbackAddress(), target.port);
    final DataInputStream in = new DataInputStream(socket.getInputStream());
    ByteBuffer body;

    Wire() throws IOException {
      socket.setTcpNoDelay(true);
      socket.getOutputStream().write(HANDSHAKE);
      in.readFully(new byte[HANDSHAKE.length]);
    }

    /** Returns the reply's error, and leaves its body. */
    int ask(int set, int command, byte[] data) throws IOException {
      ByteBuffer packet = ByteBuffer.allocate(11 + data.length).putInt(11 + data.length).putInt(1);
      socket.getOutputStream().write(packet.put((byte) 0).put((byte) set).put((byte) command).put(data).array());
      while (true) {
        byte[] rest = new byte[in.readInt() - 4];
        in.readFully(rest);
        body = ByteBuffer.wrap(rest).position(5);
        int error = body.getShort();
        if (rest[4] < 0) {
          return error;
        }
      }
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }

  public static void main(String[] args) throws Exception {
    target = new Target(List.of(args).subList(1, args.length));
    Mishaps.class.getDeclaredMethod(args[0]).invoke(null);
    Files.writeString(Path.of("release"), "");
    System.out.println("status " + target.awaitEnd());
  }

  static void awaitReady() throws Exception {
    while (!Files.readString(Path.of("program.out")).contains("ready")) {
      Thread.sleep(10);
    }
  }

  static void garbage() throws Exception {
    awaitReady();
    try (Socket silent = new Socket(InetAddress.getLoopbackAddress(), target.port);
        Socket browser = new Socket(InetAddress.getLoopbackAddress(), target.port)) {
      browser.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
      System.out.println("hung up on " + silent.getInputStream().read() + " " + browser.getInputStream().read());
    }
    for (int length : new int[] {0, 10, -1, Integer.MAX_VALUE}) {
      try (Wire wire = new Wire()) {
        wire.ask(1, 8, new byte[0]);
        wire.socket.getOutputStream().write(ByteBuffer.allocate(11).putInt(length).array());
        System.out.println("length " + length + ": " + wire.in.read());
      }
    }
    try (Wire wire = new Wire()) {
      System.out.println("redefining: " + wire.ask(1, 18, new byte[4]) + ", no such set: " + wire.ask(77, 1, new byte[0]));
      wire.ask(1, 17, new byte[0]);
      System.out.println("says that it can redefine: " + wire.body.get(wire.body.position() + 7));
      wire.ask(1, 8, new byte[0]);
      wire.socket.getOutputStream().write(new byte[] {0, 0, 0, 99, 1});
    }
  }

  /** Commands with real ids in the wrong places, ids that are nearly real, and bodies that are cut short. */
  static void fuzz() throws Exception {
    awaitReady();
    Random random = new Random(Long.getLong("seed", 1));
    Set<Integer> errors = new TreeSet<>();
    try (Wire wire = new Wire()) {
      List<Long> ids = new ArrayList<>(List.of(0L, 1L, 2L, -1L));
      wire.ask(1, 8, new byte[0]);
      for (int count = 0; count < Integer.getInteger("commands", 30_000); count++) {
        int set = 1 + random.nextInt(18);
        int command = 1 + random.nextInt(set <= 2 ? 22 : set == 11 ? 15 : set == 9 ? 10 : 5);
        // These end the session or the program, resume it, or change it on purpose.
        if (Set.of(106, 109, 110, 302, 903, 1103, 1303, 1602).contains(set * 100 + command)) {
          continue;
        }
        int error = wire.ask(set, command, randomBody(random, ids));
        errors.add(error);
        for (int tries = 0; error == 0 && tries < 4 && wire.body.remaining() >= 8; tries++) {
          int offset = tries == 0 ? 0 : tries == 1 ? 4 : tries == 2 ? 5 : random.nextInt(wire.body.remaining());
          long id = offset + 8 <= wire.body.remaining() ? wire.body.getLong(wire.body.position() + offset) : 0;
          if (id > 0 && id < 1L << 49 && !ids.contains(id)) {
            ids.add(id);
          }
        }
      }
    }
    System.out.println("has met success, and over ten kinds of error: " + (errors.contains(0) && errors.size() > 11));
  }

  static byte[] randomBody(Random random, List<Long> ids) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (int parts = random.nextInt(7); parts > 0; parts--) {
      int kind = random.nextInt(bytes.size() == 0 ? 7 : 12);
      if (kind < 6) {
        int recent = random.nextInt(ids.size());
        out.writeLong(ids.get(kind < 2 ? recent % 40 : recent) + (kind == 5 ? random.nextInt(5) - 2 : 0));
      } else if (kind == 6) {
        out.writeByte("L[IJZs\1\2\4\10\24(".charAt(random.nextInt(12)));
      } else {
        out.writeInt(kind == 7 ? random.nextInt() : random.nextInt(4) - 1);
      }
    }
    return bytes.toByteArray();
  }

  /** The first is killed at a stop in the past. The second finds the program running. */
  static void vanish() throws Exception {
    String java = ProcessHandle.current().info().command().get();
    Process first = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"),
        "-Dpeep=" + System.getProperty("peep"), "Mishaps$Doomed", "" + target.port, "" + target.process.pid()).start();
    System.out.println(first.inputReader().readLine());
    System.out.println("has copies " + (target.process.children().count() > 1));
    first.destroyForcibly().waitFor();
    while (target.process.children().count() != 0) {
      Thread.sleep(10);
    }
    target.attach().runTo("Debuggee", "idle", 2);
    System.out.println("again " + target.stack().startsWith("Debuggee.idle"));
    target.vm.dispose();
  }

  static final class Doomed {
    public static void main(String[] args) throws Exception {
      Target target = new Target(Integer.parseInt(args[0]), Long.parseLong(args[1])).start();
      target.runTo("Debuggee", "idle", 2);
      target.turn("reverse");
      target.step(StepRequest.STEP_OVER);
      System.out.println("back in " + target.thread.frame(0).location().method().name());
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  static void badEvaluations() throws Exception {
    target.start().runTo("Debuggee", "idle", 0);
    var runtime = (ClassType) target.type("java.lang.System");
    var own = (ClassType) target.type("Debuggee");
    try {
      runtime.invokeMethod(target.thread, runtime.methodsByName("exit").get(0), List.of(target.vm.mirrorOf(3)), 0);
    } catch (com.sun.jdi.InvocationException | InternalException refused) {
      System.out.println("no exit");
    }
    try {
      own.invokeMethod(target.thread, target.method("Debuggee", "spin"), List.of(), 0);
    } catch (InternalException givenUp) {
      System.out.println("no end");
    }
    ObjectReference text = target.vm.mirrorOf("still there");
    System.out.println(target.invoke(text, "toUpperCase", "()Ljava/lang/String;"));
    target.step(StepRequest.STEP_OVER);
    System.out.println("gone " + text.isCollected());
    target.vm.dispose();
  }

  static void signal() throws Exception {
    target.start().runTo("Debuggee", "idle", 2);
    target.process.toHandle().destroy();
    target.process.waitFor();
  }

  static void exit() throws Exception {
    target.start().runTo("Debuggee", "idle", 2);
    target.vm.exit(7);
  }
}
