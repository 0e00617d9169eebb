package peep.source;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Turns the launcher's options into the compiler's. */
final class JavacOptions {
  static final String PREVIEW = "--enable-preview";

  private JavacOptions() {}

  /** They overrule `own`, which are javac's already. In `given`, a value follows each option but {@link #PREVIEW}. */
  static List<String> from(List<String> own, List<String> given, Dialect dialect) throws IOException {
    List<String> options = new ArrayList<>(own);
    options.addAll(List.of("-g", "-proc:none", "-Xprefer:source", "-Xlint:-options"));
    if (given.contains(PREVIEW) && !given.contains("--source") && own.stream().noneMatch(JavacOptions::setsLevel)) {
      options.addAll(List.of("--source", Integer.toString(Runtime.version().feature())));
    }
    for (Iterator<String> words = given.iterator(); words.hasNext();) {
      String option = words.next();
      options.addAll(switch (option) {
        case PREVIEW -> List.of(option);
        case "--source" -> List.of(dialect.limitsLibrary() ? "--release" : option, words.next());
        case "--class-path" -> List.of(option, withJarsForWildcards(words.next()));
        case "--add-modules" -> addedModules(words.next());
        default -> List.of(option, words.next());
      });
    }
    return options;
  }

  private static boolean setsLevel(String option) {
    return option.matches("(--release|--?source)(=.*)?");
  }

  /** The compiler sees the JDK's modules anyway, and refuses these two names for them. */
  private static List<String> addedModules(String list) {
    List<String> modules = new ArrayList<>(List.of(list.split(",")));
    modules.removeAll(List.of("ALL-DEFAULT", "ALL-SYSTEM"));
    return modules.isEmpty() ? List.of() : List.of("--add-modules", String.join(",", modules));
  }

  /** The `javac` command does this before the compiler sees the path. */
  private static String withJarsForWildcards(String classPath) throws IOException {
    List<String> entries = new ArrayList<>();
    for (String entry : classPath.split(":", -1)) {
      Path folder = Path.of(entry).toAbsolutePath().getParent();
      if (!Path.of(entry).endsWith("*") || !Files.isDirectory(folder)) {
        entries.add(entry);
        continue;
      }
      try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "*.{jar,JAR}")) {
        jars.forEach(jar -> entries.add(jar.toString()));
      }
    }
    return String.join(":", entries);
  }
}
