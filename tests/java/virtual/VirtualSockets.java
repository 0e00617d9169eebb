// jdk: 21+
// java-flags: -Djdk.virtualThreadScheduler.parallelism=2
import static support.Output.attempt;
import static support.Output.show;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import support.Virtual;

/** Far more threads wait on sockets than there are carriers. */
public class VirtualSockets {
  static final int CLIENTS = 40;

  public static void main(String[] arguments) throws Exception {
    try (ServerSocket server = new ServerSocket(0, CLIENTS, InetAddress.getLoopbackAddress())) {
      CountDownLatch allAsked = new CountDownLatch(CLIENTS);
      Virtual.start(() -> {
        for (int i = 0; i < CLIENTS; i++) {
          Socket accepted = server.accept();
          Virtual.start(() -> {
            try (accepted) {
              int number = new DataInputStream(accepted.getInputStream()).readInt();
              allAsked.countDown();
              allAsked.await();
              new DataOutputStream(accepted.getOutputStream()).writeInt(number * number);
            }
          });
        }
      });
      AtomicInteger sum = new AtomicInteger();
      List<Thread> clients = new ArrayList<>();
      for (int i = 0; i < CLIENTS; i++) {
        int number = i;
        clients.add(Virtual.start(() -> {
          try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
            new DataOutputStream(socket.getOutputStream()).writeInt(number);
            sum.addAndGet(new DataInputStream(socket.getInputStream()).readInt());
          }
        }));
      }
      for (Thread client : clients) {
        client.join();
      }
      show("sum of squares", sum.get());

      server.setSoTimeout(5);
      Virtual.run(() -> attempt("timeout", server::accept));
      server.setSoTimeout(0);
      Thread acceptor = Virtual.startUntil(Thread.State.WAITING, () -> attempt("interrupted", server::accept));
      acceptor.interrupt();
      acceptor.join();
      show("closed", server.isClosed());
    }
  }
}
