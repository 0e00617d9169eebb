package peep.source;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** The files of one run of the compiler. It keeps the classes in memory, and tells which packages are searched. */
final class Workspace extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<String, byte[]> classes = new HashMap<>();
  private final Consumer<String> onSourcePackage;

  Workspace(JavaFileManager files, Consumer<String> onSourcePackage) {
    super(files);
    this.onSourcePackage = onSourcePackage;
  }

  /** By binary name. */
  Map<String, byte[]> classes() {
    return classes;
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location == StandardLocation.SOURCE_PATH) {
      onSourcePackage.accept(name);
    }
    return super.list(location, name, kinds, recurse);
  }

  /** The compiler asks this of each file of a module. */
  @Override
  public boolean contains(Location location, FileObject file) throws IOException {
    return SourceFile.isOne(file) || super.contains(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject by) {
    return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            classes.put(name, toByteArray());
          }
        };
      }
    };
  }
}
