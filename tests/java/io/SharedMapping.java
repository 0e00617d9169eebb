// gc-stress: off
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import support.ChildVm;

/** Atomic updates of a mapped file stay atomic when another process makes them too. */
public class SharedMapping {
  static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
  static final int ARRIVED = 0;
  static final int TOTAL = 8;
  static final int ADDITIONS = 1_000_000;

  static ByteBuffer addTogether(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 0, 16);
      LONGS.getAndAdd(shared, ARRIVED, 1L);
      while ((long) LONGS.getVolatile(shared, ARRIVED) < 2) Thread.onSpinWait();
      for (int i = 0; i < ADDITIONS; i++) LONGS.getAndAdd(shared, TOTAL, 1L);
      return shared;
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      addTogether(Path.of(args[0]));
      return;
    }
    Path file = Files.write(Path.of("shared"), new byte[16]);
    Process child = ChildVm.start(SharedMapping.class, file.toString());
    ByteBuffer shared = addTogether(file);
    System.out.println("the child exits with " + child.waitFor());
    System.out.println("total " + (long) LONGS.getVolatile(shared, TOTAL));
  }
}
