// gc-stress-1: on
import static support.Output.show;

import java.io.Closeable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import support.Action;
import support.Blocked;

/** Closing a socket or a channel, or interrupting a channel's user, ends each kind of wait. */
public class WakingBlockedThreads {
  static final InetAddress HERE = InetAddress.getLoopbackAddress();
  static final InetSocketAddress ANY_PORT = new InetSocketAddress(HERE, 0);

  static void wake(boolean byInterrupt, Closeable resource, String method, Action action) throws Exception {
    Blocked blocked = Blocked.in(method, action);
    if (byInterrupt) {
      blocked.interrupt();
    } else {
      resource.close();
    }
    show(method, byInterrupt, blocked.outcome());
  }

  static void channels(boolean byInterrupt) throws Exception {
    Pipe empty = Pipe.open();
    wake(byInterrupt, empty.source(), "read0", () -> empty.source().read(ByteBuffer.allocate(1)));
    Pipe full = Pipe.open();
    wake(byInterrupt, full.sink(), "write0", () -> {
      while (true) {
        full.sink().write(ByteBuffer.allocate(1 << 17));
      }
    });
    ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT);
    wake(byInterrupt, listener, "accept", listener::accept);
    DatagramChannel mailbox = DatagramChannel.open().bind(ANY_PORT);
    wake(byInterrupt, mailbox, "receive0", () -> mailbox.receive(ByteBuffer.allocate(1)));
    Selector selector = Selector.open();
    wake(byInterrupt, selector, "wait", selector::select);
  }

  public static void main(String[] args) throws Exception {
    channels(false);
    channels(true);

    ServerSocket listener = new ServerSocket(0, 2, HERE);
    for (int timeout : new int[] {0, 100_000}) {
      Socket socket = new Socket(HERE, listener.getLocalPort());
      Socket peer = listener.accept();
      socket.setSoTimeout(timeout);
      wake(false, socket, timeout == 0 ? "read0" : "poll", () -> socket.getInputStream().read());
      show("peer", peer.getInputStream().read());
    }
    wake(false, listener, "accept", listener::accept);
  }
}
