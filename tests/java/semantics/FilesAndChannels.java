import static support.Output.attempt;
import static support.Output.show;

import static java.nio.file.StandardOpenOption.*;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Streams, random access, file channels, mappings and directory operations in a temporary directory. */
@SuppressWarnings("try") // Closing early is the point.
public class FilesAndChannels {
  static void exercise(Path dir) throws Exception {
    Path a = dir.resolve("a.txt"), data = dir.resolve("data.bin"), missing = dir.resolve("missing");
    try (Writer out = new FileWriter(a.toFile(), StandardCharsets.UTF_8)) {
      out.write("one\n\u20ac\r\n");
    }
    try (OutputStream out = new FileOutputStream(a.toFile(), true)) {
      out.write("three".getBytes(StandardCharsets.UTF_8));
      out.write(255 + 256);
    }
    try (InputStream in = new FileInputStream(a.toFile())) {
      show(
          "stream",
          in.available()
              + " "
              + in.read()
              + " "
              + in.skip(8)
              + " "
              + new String(in.readNBytes(5), StandardCharsets.UTF_8)
              + " "
              + in.read()
              + " "
              + in.read()
              + " "
              + in.read(new byte[0]));
      attempt("range outside the buffer", () -> in.read(new byte[2], 1, 2));
      in.close();
      attempt("read after close", () -> in.read());
    }
    attempt("malformed text", () -> Files.readAllLines(a));
    try (RandomAccessFile f = new RandomAccessFile(data.toFile(), "rw")) {
      f.seek(100);
      f.writeLong(-2);
      f.seek(96);
      show("random access", f.length() + " " + f.readLong() + " " + f.getFilePointer());
      f.setLength(10);
      attempt("after truncation at " + f.getFilePointer(), () -> f.readInt());
    }
    try (FileChannel ch = FileChannel.open(data, READ, WRITE, TRUNCATE_EXISTING)) {
      show(
          "gather",
          ch.write(
              new ByteBuffer[] {
                ByteBuffer.wrap(new byte[] {1, 2, 3}), ByteBuffer.allocateDirect(8).putDouble(1.5).flip()
              }));
      ByteBuffer head = ByteBuffer.allocateDirect(3), tail = ByteBuffer.allocate(20);
      show(
          "scatter",
          ch.position(0).read(new ByteBuffer[] {head, tail})
              + " "
              + head.get(2)
              + " "
              + tail.getDouble(0)
              + " "
              + ch.read(tail));
      MappedByteBuffer map = ch.map(FileChannel.MapMode.READ_WRITE, 0, 8192);
      map.order(ByteOrder.LITTLE_ENDIAN).putInt(5001, 0x01020304);
      map.position(16).slice().asShortBuffer().put(new short[] {0x0506, 0x0708});
      map.force();
      ch.read(tail.clear(), 5001);
      show(
          "mapping",
          ch.size()
              + " "
              + ch.position()
              + " "
              + Integer.toHexString(tail.getInt(0))
              + " "
              + Integer.toHexString(map.getInt(16)));
      try (FileLock lock = ch.lock(0, 10, false)) {
        attempt("overlapping lock " + lock.isValid(), () -> ch.tryLock(5, 10, false));
      }
      try (FileChannel to = FileChannel.open(dir.resolve("part.bin"), CREATE_NEW, WRITE)) {
        show("transfer", ch.transferTo(1, 10, to) + " " + to.size());
        attempt("read a write-only channel", () -> to.read(tail));
      }
      Thread.currentThread().interrupt();
      attempt("interrupted read", () -> ch.read(tail.clear()));
      show("  open, flag", ch.isOpen() + " " + Thread.interrupted());
    }
    Path deep = Files.createDirectories(dir.resolve("x/y")),
        moved = Files.move(Files.copy(a, dir.resolve("b.txt")), deep.resolve("c.txt"), StandardCopyOption.ATOMIC_MOVE);
    Path link = Files.createSymbolicLink(dir.resolve("link"), dir.relativize(moved));
    show(
        "link",
        Files.readSymbolicLink(link)
            + " "
            + Files.isSameFile(link, moved)
            + " "
            + Files.isRegularFile(link, LinkOption.NOFOLLOW_LINKS)
            + " "
            + Files.mismatch(a, link));
    Files.setLastModifiedTime(a, FileTime.fromMillis(1_000_000_000_000L));
    Files.setPosixFilePermissions(a, PosixFilePermissions.fromString("rw-r-----"));
    show(
        "attributes",
        a.toFile().lastModified()
            + " "
            + Files.size(a)
            + " "
            + PosixFilePermissions.toString(Files.getPosixFilePermissions(a)));
    attempt("stream on a missing file", () -> new FileInputStream(missing.toFile()));
    attempt("stream on a directory", () -> new FileInputStream(dir.toFile()));
    attempt(
        "delete a missing file",
        () -> {
          Files.delete(missing);
          return null;
        });
    attempt("create twice", () -> Files.createFile(a));
    attempt("delete a full directory", () -> Files.deleteIfExists(deep));
    attempt("list a file", () -> Files.list(a));
    File archive = dir.resolve("z.zip").toFile();
    try (ZipOutputStream zip = new ZipOutputStream(new FileOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("e"));
      zip.write("wave ".repeat(2000).getBytes(StandardCharsets.UTF_8));
    }
    try (ZipFile zip = new ZipFile(archive)) {
      show("zip", zip.getEntry("e").getCrc() + " " + zip.getInputStream(zip.getEntry("e")).readAllBytes().length);
    }
    try (Stream<Path> all = Files.walk(dir)) {
      show("tree", all.skip(1).map(p -> dir.relativize(p).toString()).sorted().toList());
    }
  }

  public static void main(String[] args) throws Exception {
    Path dir = Files.createTempDirectory("files-and-channels");
    try {
      exercise(dir);
    } finally {
      try (Stream<Path> all = Files.walk(dir)) {
        for (Path p : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(p);
        }
      }
    }
    show("removed", Files.notExists(dir));
  }
}
