package peep.source;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.lang.model.SourceVersion;
import javax.tools.FileObject;
import javax.tools.SimpleJavaFileObject;

/** The file that the user runs, which need not be named after its public class. It ends in .java, in any case. */
final class SourceFile extends SimpleJavaFileObject {
  private static final String SCHEME = "launched";
  private static final String EXTENSION = ".java";

  private final String name;
  private final String text;

  /** Diagnostics show `name`, and class files hold `fileName`. */
  private SourceFile(String name, String fileName, String text) {
    super(URI.create(SCHEME + ":/" + URLEncoder.encode(fileName, UTF_8).replace("+", "%20")), Kind.SOURCE);
    this.name = name;
    this.text = text;
  }

  static SourceFile read(Path bytes, String name) throws IOException, Refusal {
    String text = decode(Files.readAllBytes(bytes), name);
    return new SourceFile(name, fileNameOf(name), text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** The compiler hands back a wrapper of such a file, so its class does not tell. */
  static boolean isOne(FileObject file) {
    return SCHEME.equals(file.toUri().getScheme());
  }

  private static String fileNameOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  private static String decode(byte[] bytes, String name) throws Refusal {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    Charset charset = mark == 0xFEFF || mark == 0xFFFE ? UTF_16 : UTF_8;
    ByteBuffer input = ByteBuffer.wrap(bytes);
    CharBuffer output = CharBuffer.allocate(bytes.length);
    boolean isBroken = charset.newDecoder().decode(input, output, true).isError();
    String text = output.flip().toString();
    if (isBroken) {
      throw new Refusal("%s:%d: error: unmappable character (0x%02X) for encoding %s; save it as UTF-8%n", name,
          text.split("\r\n|\r|\n", -1).length, input.get(), charset);
    }
    return text;
  }

  String stem() {
    return fileNameOf(name.substring(0, name.length() - EXTENSION.length()));
  }

  SourceFile withStem(String stem) {
    return new SourceFile(name, stem + EXTENSION, text);
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && SourceVersion.isIdentifier(simpleName);
  }
}
