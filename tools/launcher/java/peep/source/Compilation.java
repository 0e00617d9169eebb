package peep.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles a source file, and all of its source tree that it may load. The JDK's launcher compiles a file when its
 * class is loaded, which on Peep would be counted.
 */
final class Compilation {
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final SourceFile source;
  private final Dialect dialect;
  private final List<String> options;
  private final PrintWriter out;

  private final Map<String, byte[]> classes = new HashMap<>();
  private final Queue<String> possibleClassNames = new ArrayDeque<>();
  private Optional<SourceTree> tree = Optional.empty();
  private Optional<String> mainClass = Optional.empty();

  Compilation(SourceFile source, List<String> javacOptions, List<String> launcherOptions, PrintWriter out)
      throws IOException {
    this.source = source;
    this.dialect = Dialect.ofThisJdk(launcherOptions.contains(JavacOptions.PREVIEW));
    this.options = JavacOptions.from(javacOptions, launcherOptions, dialect);
    this.out = out;
  }

  Program compile() throws IOException, Refusal {
    CompilationUnitTree outline = outline();
    Set<String> inputs = Set.of();
    if (dialect.readsSourceTree()) {
      String packageName = outline.getPackage() == null ? "" : outline.getPackageName().toString();
      SourceTree around = new SourceTree(source.getName(), packageName);
      inputs = around.inputs();
      tree = Optional.of(around).filter(SourceTree::holdsFile);
    }

    StringWriter diagnostics = new StringWriter();
    Run first = new Run(diagnostics);
    boolean isCompiled = first.compile(dialect.favoursNamesake() ? namedAfterClass(outline) : source);
    // The user has asked for preview features, and could not follow the advice to recompile.
    diagnostics.toString().lines().filter(line -> !line.matches("Note: .*preview.*")).forEach(out::println);
    if (!isCompiled) {
      throw new Refusal("");
    }
    Optional<ModuleDescriptor> module =
        Optional.ofNullable(classes.get("module-info")).map(bytes -> ModuleDescriptor.read(ByteBuffer.wrap(bytes)));
    Set<String> placeholders = new HashSet<>();
    if (tree.isPresent()) {
      completeFrom(tree.get(), module, first, placeholders);
    }
    String name = mainClass.orElseThrow(() -> new Refusal(
        "error: cannot tell which class of %s to run: give it a class %s with a main method%n", source.getName(),
        source.stem()));
    return new Program(classes, placeholders, name, module.map(ModuleDescriptor::name).orElse(""),
        tree.map(found -> found.relative(found.root())).orElse(""), inputs);
  }

  /** Its errors come again in the compilation proper. */
  private CompilationUnitTree outline() throws IOException {
    JavacTask task = (JavacTask) compiler.getTask(Writer.nullWriter(), null, null, null, null, List.of(source));
    return task.parse().iterator().next();
  }

  private static List<ClassTree> classesOf(CompilationUnitTree unit) {
    return unit.getTypeDecls().stream().filter(ClassTree.class::isInstance).map(ClassTree.class::cast).toList();
  }

  private SourceFile namedAfterClass(CompilationUnitTree outline) {
    return source.withStem(classesOf(outline).stream()
        .filter(type -> type.getModifiers().getFlags().contains(Modifier.PUBLIC))
        .map(type -> type.getSimpleName().toString()).findFirst().orElse(source.stem()));
  }

  /** Adds what the program may load and does not refer to, and hides the class files that may be out of date. */
  private void completeFrom(SourceTree around, Optional<ModuleDescriptor> module, Run first, Set<String> placeholders)
      throws IOException, Refusal {
    List<String> leftovers;
    if (module.isPresent()) {
      leftovers = around.leftoverClasses();
      for (String name : declaredPackages(module.get())) {
        if (around.hasPackage(name)) {
          placeholders.add(name.replace('.', '/'));
        }
      }
    } else {
      // The JDK's launcher prefers the tree to the class path, however a class is reached.
      leftovers = first.classesOnClassPath().stream().filter(name -> around.fileOfClass(name).isPresent()).toList();
      possibleClassNames.addAll(leftovers);
    }
    compileNamedClasses(around);
    leftovers.stream().filter(name -> !classes.containsKey(name))
        .forEach(name -> placeholders.add(name.replace('.', '/') + ".class"));
  }

  private static List<String> declaredPackages(ModuleDescriptor module) {
    return Stream.concat(module.exports().stream().map(ModuleDescriptor.Exports::source),
        module.opens().stream().map(ModuleDescriptor.Opens::source)).toList();
  }

  /** Those that only reflection reaches. A name may be there by chance, so a file that is wrong is no failure. */
  private void compileNamedClasses(SourceTree around) throws IOException, Refusal {
    possibleClassNames.addAll(around.serviceProviders());
    Set<Path> tried = new HashSet<>();
    for (String name; (name = possibleClassNames.poll()) != null;) {
      Optional<Path> file = classes.containsKey(name) ? Optional.empty() : around.fileOfClass(name);
      if (file.isPresent() && tried.add(file.get()) && !new Run(Writer.nullWriter()).compile(file.get())) {
        out.printf("warning: the class %s is left out: %s does not compile%n", name, file.get());
      }
    }
  }

  /** One run of the compiler, which adds to the classes if it succeeds. */
  private final class Run implements TaskListener {
    private final Writer diagnostics;
    private final StandardJavaFileManager files;
    private final List<String> strings = new ArrayList<>();
    private JavacTask task;
    private CompilationUnitTree mainUnit;
    private boolean isReadable = true;

    Run(Writer diagnostics) {
      this.diagnostics = diagnostics;
      // The compiler would go on after a byte that is not UTF-8.
      files = compiler.getStandardFileManager(fault -> {
        new PrintWriter(diagnostics).println(fault);
        isReadable &= fault.getKind() != Diagnostic.Kind.ERROR;
      }, null, UTF_8);
    }

    /** By binary name. The run must have compiled, since that sets the path. */
    List<String> classesOnClassPath() throws IOException {
      List<String> names = new ArrayList<>();
      for (JavaFileObject file : files.list(StandardLocation.CLASS_PATH, "", Set.of(JavaFileObject.Kind.CLASS), true)) {
        names.add(files.inferBinaryName(StandardLocation.CLASS_PATH, file));
      }
      return names;
    }

    boolean compile(Path file) throws IOException, Refusal {
      return compile(files.getJavaFileObjects(file).iterator().next());
    }

    boolean compile(JavaFileObject file) throws IOException, Refusal {
      List<JavaFileObject> units = new ArrayList<>(List.of(file));
      tree.flatMap(SourceTree::moduleDeclaration).ifPresent(path -> files.getJavaFileObjects(path).forEach(units::add));
      Workspace workspace = new Workspace(files, name -> tree.ifPresent(around -> around.notePackage(name)));
      try {
        task = (JavacTask) compiler.getTask(diagnostics, workspace, null, options, null, units);
        // Only now, to overrule any -sourcepath and -d.
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, tree.map(SourceTree::root).stream().toList());
        files.setLocation(StandardLocation.CLASS_OUTPUT, null);
        task.addTaskListener(this);
        if (!task.call() || !isReadable) {
          return false;
        }
      } catch (IllegalArgumentException | IllegalStateException wrongOption) {
        throw new Refusal("%s%n", wrongOption.getMessage());
      }
      workspace.classes().forEach(classes::putIfAbsent);
      possibleClassNames.addAll(strings);
      return true;
    }

    @Override
    public void finished(TaskEvent event) {
      if (event.getKind() != TaskEvent.Kind.PARSE) {
        return;
      }
      if (SourceFile.isOne(event.getSourceFile())) {
        mainUnit = event.getCompilationUnit();
      } else {
        tree.orElseThrow().noteRead(files.asPath(event.getSourceFile()));
      }
      event.getCompilationUnit().accept(new TreeScanner<Void, Void>() {
        @Override
        public Void visitLiteral(LiteralTree literal, Void nothing) {
          if (literal.getValue() instanceof String text) {
            strings.add(text);
          }
          return null;
        }
      }, null);
    }

    /** By the first analysis every class has its members, and none has been taken apart to generate code. */
    @Override
    public void started(TaskEvent event) {
      if (event.getKind() != TaskEvent.Kind.ANALYZE || mainUnit == null) {
        return;
      }
      TreePath unit = new TreePath(mainUnit);
      List<TypeElement> types = classesOf(mainUnit).stream()
          .map(type -> (TypeElement) Trees.instance(task).getElement(new TreePath(unit, type)))
          .filter(Objects::nonNull).toList();
      mainClass = new MainClass(dialect, task.getElements()).choose(types, source.stem())
          .map(type -> task.getElements().getBinaryName(type).toString());
      mainUnit = null;
    }
  }
}
