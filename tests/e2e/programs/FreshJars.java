import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Keeps many jars open that it has just written, so that they share buckets in the JDK's table. */
public final class FreshJars {
  public static void main(String[] args) throws IOException {
    List<ZipFile> open = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      Path path = Path.of(i + ".jar");
      try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(path))) {
        jar.putNextEntry(new ZipEntry("entry"));
      }
      open.add(new ZipFile(path.toFile()));
    }
    boolean isReal = Files.getLastModifiedTime(Path.of("0.jar")).toMillis() > 1L << 40;
    System.out.println(open.stream().mapToInt(ZipFile::size).sum() + " entries, and real times: " + isReal);
  }
}
