// gc-stress-1: on
import static java.nio.file.StandardOpenOption.READ;
import static support.Output.attempt;
import static support.Output.show;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.GatheringByteChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ScatteringByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.CRC32;
import support.Threads;

/** A blocking write of more than the kernel buffers finishes whole, while another thread reads the other end. */
public class LargeTransfers {
  static final byte[] DATA = new byte[3 << 20];
  static final Path FILE = Path.of("data");

  static void transfer(String label, GatheringByteChannel out, ScatteringByteChannel in) throws Exception {
    Thread writer = Threads.start(() -> {
      try (out; FileChannel file = FileChannel.open(FILE, READ)) {
        ByteBuffer[] pieces = {ByteBuffer.wrap(DATA, 0, 5), ByteBuffer.wrap(DATA), ByteBuffer.wrap(DATA, 9, 5000)};
        show(label, out.write(ByteBuffer.wrap(DATA)), out.write(pieces));
        for (long sent = 0; sent < DATA.length; ) {
          sent += file.transferTo(sent, DATA.length, out);
        }
      }
    });
    CRC32 digest = new CRC32();
    ByteBuffer[] buffers = {ByteBuffer.allocate(100), ByteBuffer.allocate(60_000)};
    while (in.read(buffers) >= 0) {
      for (ByteBuffer buffer : buffers) {
        digest.update(buffer.flip());
        buffer.clear();
      }
    }
    writer.join();
    show("received", digest.getValue());
  }

  static void throughSocket(StandardProtocolFamily family, SocketAddress address) throws Exception {
    try (ServerSocketChannel listener = ServerSocketChannel.open(family).bind(address)) {
      transfer(family.name(), SocketChannel.open(listener.getLocalAddress()), listener.accept());
    }
  }

  /** With a queue of one, most of these connections must wait until there is room. */
  static Object crowdedListener(UnixDomainSocketAddress address) throws Exception {
    try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address, 1)) {
      Thread callers = Threads.start(() -> {
        for (int i = 0; i < 6; i++) {
          SocketChannel.open(address).close();
        }
      });
      for (int i = 0; i < 6; i++) {
        Thread.sleep(5);
        listener.accept().close();
      }
      callers.join();
      return "all connected";
    }
  }

  public static void main(String[] args) throws Exception {
    new Random(1).nextBytes(DATA);
    Files.write(FILE, DATA);
    Pipe pipe = Pipe.open();
    transfer("pipe", pipe.sink(), pipe.source());
    throughSocket(StandardProtocolFamily.INET, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

    UnixDomainSocketAddress address = UnixDomainSocketAddress.of("socket");
    throughSocket(StandardProtocolFamily.UNIX, address);
    attempt("nobody listens", () -> SocketChannel.open(address));
    Files.delete(address.getPath());
    show("crowded", crowdedListener(address));
    Files.delete(address.getPath());
  }
}
