package peep.source;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Compiles a program in a source file for `peep run`, and says how to start it. It runs on HotSpot, on the JDK that
 * will run the program. tools/launcher/source_compiler.cpp is the other side.
 *
 * <pre>Main TEXT NAME ENTRY COUNT OPTION...</pre>
 *
 * TEXT is a file with the bytes of the source that the user calls NAME. The first COUNT options are javac's own, and
 * the rest are the launcher's. Diagnostics go to standard output. The folder ENTRY gets:
 *
 * <ul>
 *   <li>source/, the classes, and placeholders: folders with just an empty file. One in the place of a class file ends
 *       the search for that class, and one for a package makes it a part of the module;
 *   <li>launch, with the main class, its module, and the root of the source tree;
 *   <li>inputs, with the other files that were read, and each folder that was searched as FOLDER/*SUFFIX, with two
 *       stars if its subfolders were too.
 * </ul>
 *
 * Each field ends in a NUL, and is empty if there is no such thing. Paths are relative to NAME's folder.
 */
public final class Main {
  private static final int REFUSED = 1;
  private static final int CANNOT_WRITE = 74;  // EX_IOERR
  private static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

  private Main() {}

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(System.out, false, NATIVE);
    int status = run(List.of(arguments), out);
    out.flush();
    System.exit(status);
  }

  private static int run(List<String> arguments, PrintWriter out) {
    Program program;
    try {
      SourceFile source = SourceFile.read(Path.of(arguments.get(0)), arguments.get(1));
      int count = Integer.parseInt(arguments.get(3));
      List<String> options = arguments.subList(4, arguments.size());
      program =
          new Compilation(source, options.subList(0, count), options.subList(count, options.size()), out).compile();
    } catch (Refusal | IOException failure) {
      out.print(failure instanceof Refusal ? failure.getMessage() : failure + "\n");
      return REFUSED;
    }
    try {
      write(program, Path.of(arguments.get(2)));
      return 0;
    } catch (IOException failure) {
      out.println(failure.getMessage());
      return CANNOT_WRITE;
    }
  }

  private static void write(Program program, Path entry) throws IOException {
    for (Map.Entry<String, byte[]> compiled : program.classes().entrySet()) {
      Path file = entry.resolve("source").resolve(compiled.getKey().replace('.', '/') + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, compiled.getValue());
    }
    for (String placeholder : program.placeholders()) {
      Files.createFile(Files.createDirectories(entry.resolve("source").resolve(placeholder)).resolve("place-holder"));
    }
    writeFields(entry.resolve("launch"), List.of(program.mainClass(), program.module(), program.root()));
    writeFields(entry.resolve("inputs"), program.inputs());
  }

  private static void writeFields(Path file, Collection<String> fields) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String field : fields) {
      text.append(field).append('\0');
    }
    Files.write(file, text.toString().getBytes(NATIVE));
  }
}
