import static com.sun.squawk.VM.Stats.NUM_STAT_VALUES;
import static com.sun.squawk.VM.Stats.STAT_BRANCH_COUNT;
import static com.sun.squawk.VM.Stats.STAT_BYTES_TOTAL_ALLOCATED;
import static com.sun.squawk.VM.Stats.STAT_OBJECTS_TOTAL_ALLOCATED;

import com.sun.squawk.VM;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Sends counter frames over a loopback socket to a reader that needs nothing but {@link DataInputStream}. */
public class StatsSender {
  private static final int FRAMES = 5;

  public static void main(String[] args) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
      Socket outgoing = new Socket(loopback, server.getLocalPort());
      new Thread(() -> send(outgoing), "sender").start();
      try (Socket incoming = server.accept()) {
        receive(new DataInputStream(incoming.getInputStream()));
      }
    }
  }

  private static void send(Socket socket) {
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()))) {
      VM.Stats stats = new VM.Stats();
      List<String> work = new ArrayList<>();
      for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < 10_000; i++) {
          work.add(Integer.toString(i));
        }
        stats.sendStatData(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A frame is 25 pairs of a tag byte and a big-endian long. */
  private static void receive(DataInputStream in) throws IOException {
    System.out.println("Frame    Objects      Bytes   Branches");
    long[] values = new long[NUM_STAT_VALUES];
    for (int frame = 1; frame <= FRAMES; frame++) {
      for (int pair = 0; pair < values.length; pair++) {
        int tag = in.readUnsignedByte();
        values[tag] = in.readLong();
      }
      System.out.printf(
          "%5d %10d %10d %10d%n",
          frame, values[STAT_OBJECTS_TOTAL_ALLOCATED], values[STAT_BYTES_TOTAL_ALLOCATED], values[STAT_BRANCH_COUNT]);
    }
  }
}
