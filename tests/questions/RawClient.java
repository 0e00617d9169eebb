import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** Sends each argument after the first to that control socket as it is, and prints the first word of each reply. */
public class RawClient {
  public static void main(String[] args) throws IOException {
    for (int i = 1; i < args.length; i++) {
      String reply = "";
      try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(args[0]))) {
        socket.write(ByteBuffer.wrap((args[i] + "\n").getBytes()));
        try {
          reply = new String(Channels.newInputStream(socket).readAllBytes());
        } catch (IOException reset) {
          // The VM hung up with some of the request unread.
        }
      }
      System.out.println(reply.isEmpty() ? "dropped" : reply.split(" ")[0]);
    }
  }
}
