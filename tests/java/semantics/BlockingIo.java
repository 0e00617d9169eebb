import static support.Output.attempt;
import static support.Output.show;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import support.Action;

/**
 * A thread blocked on a pipe, loopback socket, selector or subprocess must not stop the thread that will unblock it.
 */
@SuppressWarnings("try") // Closing early is the point.
public class BlockingIo {
  static final byte[] DATA = new byte[400_000];
  static Thread last;

  /** Starts the action on a thread and gives it time to block. */
  static Future<Object> fork(Action action) throws InterruptedException {
    CompletableFuture<Object> result = new CompletableFuture<>();
    last =
        new Thread(
            () -> {
              try {
                result.complete(action.run());
              } catch (Throwable t) {
                result.complete(t);
              }
            });
    last.start();
    Thread.sleep(10);
    return result;
  }

  static Object send(OutputStream out) throws IOException {
    try (out) {
      out.write(DATA);
    }
    return null;
  }

  static boolean intact(InputStream in) throws IOException {
    return Arrays.equals(DATA, in.readAllBytes());
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < DATA.length; i++) {
      DATA[i] = (byte) (i * i >> 7);
    }
    PipedOutputStream pipedOut = new PipedOutputStream();
    PipedInputStream pipedIn = new PipedInputStream(pipedOut, 100_000);
    Future<Object> f = fork(() -> intact(pipedIn));
    send(pipedOut);
    show("piped streams", f.get());

    Pipe full = Pipe.open(), idle = Pipe.open(), closing = Pipe.open(), selected = Pipe.open();
    fork(() -> send(Channels.newOutputStream(full.sink())));
    System.gc();
    show("writer blocked on a full pipe", intact(Channels.newInputStream(full.source())));
    f = fork(() -> idle.source().read(ByteBuffer.allocate(1)));
    last.interrupt();
    show("interrupted reader", f.get().getClass().getName() + ", open " + idle.source().isOpen());
    f = fork(() -> closing.source().read(ByteBuffer.allocate(1)));
    closing.source().close();
    show("channel closed under a reader", f.get() instanceof ClosedChannelException);
    attempt("write with no reader", () -> closing.sink().write(ByteBuffer.allocate(1)));
    try (Selector selector = Selector.open()) {
      SelectionKey key = selected.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
      show("nothing ready", selector.select(5) + " " + selected.source().read(ByteBuffer.allocate(1)));
      f = fork(() -> selector.select());
      selector.wakeup();
      show("selector woken", f.get());
      f = fork(() -> selector.select());
      selected.sink().write(ByteBuffer.allocate(1));
      show("selector ready", f.get() + " " + key.isReadable());
    }

    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try (ServerSocket server = new ServerSocket(0, 5, loopback);
        Socket client = new Socket(Proxy.NO_PROXY)) {
      f =
          fork(
              () -> {
                try (Socket s = server.accept()) {
                  return s.getInputStream().transferTo(s.getOutputStream());
                }
              });
      client.connect(new InetSocketAddress(loopback, server.getLocalPort()));
      client.setSoTimeout(10);
      attempt("socket timeout", () -> client.getInputStream().read());
      client.setSoTimeout(0);
      fork(
          () -> {
            client.getOutputStream().write(DATA);
            client.shutdownOutput();
            return null;
          });
      show("socket echo", intact(client.getInputStream()) + " " + f.get());
      f = fork(() -> server.accept());
      server.close();
      show("socket closed under accept", f.get() instanceof SocketException);
    }

    Process cat = new ProcessBuilder("cat").start();
    Future<Object> exit = fork(() -> cat.waitFor());
    f = fork(() -> intact(cat.getInputStream()));
    show("subprocess waits for input", cat.isAlive() + " " + cat.waitFor(5, TimeUnit.MILLISECONDS));
    send(cat.getOutputStream());
    show("subprocess echo", f.get() + " " + exit.get());
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", "echo \"$BIRD\"; echo \"$0\" >&2; exit 7", "two words");
    builder.environment().put("BIRD", "stint");
    Process shell = builder.start();
    show(
        "environment, stderr, status",
        shell.inputReader().readLine()
            + ", "
            + shell.errorReader().readLine()
            + ", "
            + shell.onExit().get().exitValue());
    Process doomed = new ProcessBuilder("cat").start();
    show("destroyed", doomed.toHandle().destroyForcibly() + " " + (doomed.waitFor() != 0));
    attempt("missing program", () -> new ProcessBuilder("./no such program").start());
  }
}
