// gc-stress: off

import static support.Output.show;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import support.Blocked;
import support.ChildVm;
import support.NativeLibrary;

/** A library keeps its own symbols, may block and change descriptors, and cannot keep the VM from ending. */
public class JniLibraries {
  static native boolean isGlobal(String symbol);

  static native int replaceWithPipe(FileDescriptor file);

  static native long newSocketPair(int timeoutMillis);

  static native void writeByte(int descriptor, byte value);

  static native int receiveAll(int descriptor, int count);

  static native void keepBusy(int seconds);

  static native void hang();

  static native void sayFarewellAtEnd();

  public static void main(String[] args) throws Exception {
    NativeLibrary.load("jni_threads");
    if (args.length > 0) {
      awaitTermination(args[0]);
    }
    sayFarewellAtEnd();
    // Of libffi, Boost.Context, spdlog and {fmt}. A global one would take the place of a library's own.
    for (String symbol : new String[] {
      "ffi_call", "jump_fcontext", "_ZN6spdlog9get_levelEv", "_ZN3fmt2v96detail18throw_format_errorEPKc", "malloc"
    }) {
      show(symbol, isGlobal(symbol));
    }

    try (FileInputStream file = new FileInputStream(Files.write(Path.of("file"), new byte[] {1}).toFile())) {
      show("as a file", file.read());
      int pipe = replaceWithPipe(file.getFD());
      Blocked reader = Blocked.in("read0", file::read);
      writeByte(pipe, (byte) 2);
      show("as a pipe", reader.outcome());
    }

    long pair = newSocketPair(0);
    for (int count = 1; count <= 2; count++) {
      int wanted = count;
      Blocked receiver = Blocked.in("receiveAll", () -> receiveAll((int) pair, wanted));
      for (int i = 0; i < count; i++) {
        writeByte((int) (pair >> 32), (byte) 3);
        Thread.sleep(20);
      }
      show("received", receiver.outcome());
    }

    for (String role : new String[] {"stuck", "slow hook"}) {
      // JDK 25 would otherwise begin with a warning.
      Process child = ChildVm.start(List.of("--enable-native-access=ALL-UNNAMED"), JniLibraries.class, role);
      child.inputReader().readLine();
      child.toHandle().destroy();
      show(role, child.waitFor(), child.inputReader().lines().anyMatch("saved"::equals));
    }
  }

  static void awaitTermination(String role) {
    if (role.equals("stuck")) {
      hang();
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      System.out.println("ready");
      keepBusy(4);
      System.out.println("saved");
    }));
    System.exit(5);
  }
}
