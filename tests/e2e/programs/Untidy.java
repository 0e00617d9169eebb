import java.io.File;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;

/** Each method changes the user's folder "data", or its file "kept", and fails if it finds that done already. */
public class Untidy {
  static final Path DATA = Path.of("data");
  static final Path KEPT = DATA.resolve("kept");
  static volatile int steps;

  public static void main(String[] args) throws Exception {
    if (args[0].equals("archiveBeforeThreads")) {
      archiveBySubprocess();
      return;
    }
    Thread other = new Thread(() -> steps++);
    other.start();
    steps++;
    other.join();
    assert Files.readString(KEPT).equals("mine");
    Untidy.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void shell(String command) throws Exception {
    int status = new ProcessBuilder("sh", "-c", command).start().waitFor();
    assert status == 0;
  }

  static void backUp() throws Exception {
    Files.move(DATA, Path.of("backup"));
    shell("mkdir data");
  }

  static void failToRename() {
    boolean isRenamed = DATA.toFile().renameTo(new File("absent/data"));
    assert !isRenamed;
  }

  static void deleteAndReplace() throws Exception {
    Files.delete(KEPT);
    Files.delete(DATA);
    Files.writeString(DATA, "other");
  }

  static void changeWithinFolder() throws Exception {
    Files.createDirectory(Path.of("archive"));
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of("."))) {
      SecureDirectoryStream<Path> here = (SecureDirectoryStream<Path>) entries;
      here.newByteChannel(Path.of("made"), java.util.Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)).close();
      here.deleteFile(KEPT);
      here.move(DATA, here, Path.of("archive/data"));
    }
  }

  static void writeBySymbolicLink() throws Exception {
    Files.writeString(Files.createSymbolicLink(Path.of("link"), KEPT), "!", StandardOpenOption.APPEND);
  }

  static void writeByHardLink() throws Exception {
    Files.writeString(Files.createLink(Path.of("link"), KEPT), "!", StandardOpenOption.APPEND);
    Files.delete(KEPT);
  }

  static void setTime() throws Exception {
    assert Files.getLastModifiedTime(KEPT).toMillis() != 1000;
    Files.setLastModifiedTime(KEPT, FileTime.fromMillis(1000));
  }

  static void bindSocket() throws Exception {
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of("socket"));
    }
  }

  static void archiveBySubprocess() throws Exception {
    Files.createDirectory(Path.of("archive"));
    shell("mv data archive");
  }

  static void rotateAndCompress() throws Exception {
    Files.move(KEPT, Files.createDirectory(Path.of("archive")).resolve("kept"));
    shell("gzip archive/kept");
  }

  static void editAfterRename() throws Exception {
    Files.move(DATA, Path.of("aside"));
    shell("echo more >>aside/kept && touch aside/other");
  }

  static void deletePipe() throws Exception {
    Files.delete(Path.of("pipe"));
  }

  static void overwriteBySubprocess() throws Exception {
    Files.writeString(Path.of("other"), "!", StandardOpenOption.APPEND);
    shell("mv data/kept other");
  }

  static void appendBetweenRenames() throws Exception {
    Files.delete(Path.of("latest"));
    for (int i = 0; i < 30; i++) {
      Files.writeString(Path.of("log"), "!", StandardOpenOption.APPEND);
      Files.move(Files.writeString(Path.of("draft"), "!"), Path.of("state"), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  static void packLargeFile() throws Exception {
    Files.writeString(Path.of("packed"), "zeros");
    Files.delete(Path.of("large"));
  }

  static void moveAsideForLong() throws Exception {
    Files.move(DATA, Path.of("aside"));
    while (steps != 0) {
      steps |= 1;
    }
  }
}
