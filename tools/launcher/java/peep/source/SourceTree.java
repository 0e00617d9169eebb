package peep.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** The folders around a source file that hold its program's other files, and what has been read of them. */
final class SourceTree {
  private final Path file;
  private final Path root;
  private final Path packageFolder;
  private final Set<String> inputs = new TreeSet<>();

  SourceTree(String fileName, String packageName) {
    file = Path.of(fileName).toAbsolutePath().normalize();
    int depth = packageName.isEmpty() ? 0 : packageName.split("\\.").length;
    root = file.getParent().resolve("../".repeat(depth)).normalize();
    packageFolder = notePackage(packageName);
  }

  /** Whether the file lies in the folders that its package names. */
  boolean holdsFile() {
    return packageFolder.equals(file.getParent());
  }

  Path root() {
    return root;
  }

  Set<String> inputs() {
    return inputs;
  }

  String relative(Path path) {
    String text = file.getParent().relativize(path).toString();
    return text.isEmpty() ? "." : text;
  }

  void noteRead(Path path) {
    inputs.add(relative(path));
  }

  /** A new file in a package can change what a name means. Returns its folder. */
  Path notePackage(String name) {
    Path folder = root.resolve(name.replace('.', '/'));
    inputs.add(relative(folder) + "/*.java");
    return folder;
  }

  Optional<Path> moduleDeclaration() {
    return Optional.of(notePackage("").resolve("module-info.java")).filter(Files::isRegularFile);
  }

  /** The file in which a class loader would look for a class, if `text` is the binary name of one. */
  Optional<Path> fileOfClass(String text) {
    String outermost = text.replaceFirst("\\$[^.]*$", "");
    if (!SourceVersion.isName(outermost)) {
      return Optional.empty();
    }
    int dot = outermost.lastIndexOf('.');
    try {
      Path folder = notePackage(outermost.substring(0, Math.max(dot, 0)));
      return Optional.of(folder.resolve(outermost.substring(dot + 1) + ".java")).filter(Files::isRegularFile);
    } catch (InvalidPathException noFileHasSuchAName) {
      return Optional.empty();
    }
  }

  /** Whether a module of this tree has the package, be it only for a resource. */
  boolean hasPackage(String name) throws IOException {
    Path folder = root.resolve(name.replace('.', '/'));
    inputs.add(relative(folder) + "/*");
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files.anyMatch(Files::isRegularFile);
    }
  }

  /** The binary names of the class files that lie in the tree. */
  List<String> leftoverClasses() throws IOException {
    inputs.add(relative(root) + "/**.class");
    Path top = root.toRealPath();
    try (Stream<Path> files = Files.walk(top)) {
      return files.filter(Files::isRegularFile).map(path -> top.relativize(path).toString())
          .filter(path -> path.matches("[^.]+\\.class"))
          .map(path -> path.replace(".class", "").replace('/', '.')).toList();
    } catch (UncheckedIOException unreadable) {
      throw unreadable.getCause();
    }
  }

  /** The classes that META-INF/services names. */
  List<String> serviceProviders() throws IOException {
    Path folder = root.resolve("META-INF/services");
    inputs.add(relative(folder) + "/*");
    List<String> names = new ArrayList<>();
    try (Stream<Path> lists = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      for (Path list : lists.filter(Files::isRegularFile).sorted().toList()) {
        noteRead(list);
        String text = new String(Files.readAllBytes(list), UTF_8);
        text.lines().forEach(line -> names.add(line.replaceFirst("#.*", "").strip()));
      }
    }
    return names;
  }
}
