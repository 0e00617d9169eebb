// gc-stress-1: on
import static support.Output.show;

import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Touching a mapping past the end of its file throws InternalError, and leaves the mapping as it was. */
public class TruncatedMapping {
  private static final int SIZE = 1 << 16;

  public static void main(String[] args) throws Exception {
    Path path = Files.createTempFile("mapping", null);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      MappedByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
      buffer.put(0, (byte) 7);
      file.setLength(100);
      touch("read", () -> buffer.getLong(SIZE / 2));
      touch("read again", () -> buffer.getLong(SIZE / 2));
      touch("write", () -> buffer.put(SIZE - 1, (byte) 1));
      touch("copy", () -> buffer.get(0, new byte[SIZE]));
      touch("inside the file", () -> show("first byte", buffer.get(0)));

      file.seek(SIZE - 1);
      file.write(9);
      show("after growing", buffer.get(SIZE - 1));
    } finally {
      Files.delete(path);
    }
  }

  private static void touch(String label, Runnable access) throws InterruptedException {
    try {
      access.run();
      Thread.sleep(1); // the error is asynchronous
      show(label, "no error");
    } catch (InternalError error) {
      show(label, error.getClass());
    }
  }
}
