import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;

/**
 * Keeps the JMX agent's local connector, which would listen on every address, to loopback. It is a system class loader
 * because nothing else runs before an agent that the options start.
 */
public class OnLoopback extends ClassLoader {
  public OnLoopback(ClassLoader parent) throws IOException {
    super(parent);
    // The JDK reads the second only if it finds the first.
    System.setProperty("com.sun.management.jmxremote", "");
    System.setProperty("com.sun.management.jmxremote.local.only", "false");
    System.setProperty("com.sun.management.jmxremote.host", "127.0.0.1");
    System.setProperty("java.rmi.server.hostname", "127.0.0.1");
    RMISocketFactory.setSocketFactory(new RMISocketFactory() {
      @Override
      public Socket createSocket(String host, int port) throws IOException {
        return new Socket(host, port);
      }

      @Override
      public ServerSocket createServerSocket(int port) throws IOException {
        return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
      }
    });
  }
}
