// gc-stress-1: on
// java-flags: --add-exports java.base/jdk.internal.reflect=ALL-UNNAMED --add-opens java.base/java.lang=ALL-UNNAMED

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.V17;
import static support.Output.attempt;
import static support.Output.attemptWithPlainMessage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import support.Assembly;
import support.Classes;
import support.Namespace;

/** An application tries to claim each exemption that docs/verification.md lists. The flags only help it to try. */
public class Exemptions {
  static final String OBJECT = "java/lang/Object";
  static final String REFLECT = "jdk/internal/reflect/";
  static final String ILL_TYPED = "iconst_1, areturn";
  static final String PRYING = "getstatic Exemptions secret Ljava/lang/Object;, areturn";
  static final String LOOKUP =
      "invokestatic java/lang/invoke/MethodHandles lookup ()Ljava/lang/invoke/MethodHandles$Lookup;, areturn";

  private static Object secret = "secret";

  interface Definer {
    Class<?> define(byte[] file) throws Throwable;
  }

  /** Tries a class against each check: format, supertypes, verification and access. */
  static void tryEachCheck(String label, String name, Definer definer) {
    List<Assembly> classes = List.of(
        Assembly.aClass(name + "Format", OBJECT).field(0, "f", "I").field(0, "f", "I").run("aconst_null, areturn"),
        Assembly.aClass(name + "Final", "java/lang/String").run("aconst_null, areturn"),
        Assembly.aClass(name + "Types", OBJECT).run(ILL_TYPED),
        Assembly.aClass(name + "Access", OBJECT).run(PRYING));
    for (Assembly made : classes) {
      attempt(label + ", " + made.name, () -> Classes.run(definer.define(made.writer.toByteArray())));
    }
  }

  static ProtectionDomain domainAt(String url) throws Exception {
    return new ProtectionDomain(new CodeSource(URI.create(url).toURL(), (Certificate[]) null), null);
  }

  static void asTheJdk() throws Throwable {
    Method define = ClassLoader.class.getDeclaredMethod(
        "defineClass", String.class, byte[].class, int.class, int.class, ProtectionDomain.class);
    define.setAccessible(true);
    ProtectionDomain image = domainAt("jrt:/jdk.compiler");
    tryEachCheck("the image as code source", "A", file -> new Namespace().define(null, file, image));
    tryEachCheck("the same in the application's loader", "B", file -> {
      try {
        return (Class<?>) define.invoke(ClassLoader.getSystemClassLoader(), null, file, 0, file.length, image);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    });
    String javac = "com/sun/tools/javac/Main";
    byte[] forged = Assembly.aClass(javac, OBJECT).run(ILL_TYPED).writer.toByteArray();
    attempt("a name from the image", () -> Classes.run(new Namespace().define(javac.replace('/', '.'), forged, image)));
    URI scanner = URI.create("jrt:/jdk.compiler/com/sun/source/util/TreePathScanner.class");
    try (InputStream in = scanner.toURL().openStream()) {
      byte[] genuine = in.readAllBytes();
      Namespace loader = new Namespace(new Assembly("com/sun/source/util/TreeScanner", V17, ACC_FINAL, OBJECT));
      attempt("a class from the image", () -> loader.define("com.sun.source.util.TreePathScanner", genuine, image));
    }
    // The name of a hidden class has a slash, and is the source of what its Lookup defines.
    Lookup first = (Lookup) new Namespace(Assembly.aClass("Host", OBJECT).run(LOOKUP)).run("Host");
    Lookup disguised = first.defineHiddenClass(Assembly.aClass("jrt:", OBJECT).writer.toByteArray(), false);
    tryEachCheck("a hidden class named as the image", "C", disguised::defineClass);
    tryEachCheck("a package of the JDK's", "jdk/internal/misc/D", file -> new Classes.Loader().define(file));
    attempt("java.lang", () -> new Classes.Loader()
        .define(Assembly.aClass("java/lang/E", OBJECT).writer.toByteArray()));
  }

  static void asAnAccessor() {
    for (String superclass : List.of("MagicAccessorImpl", "MethodAccessorImpl", "ConstructorAccessorImpl",
        "SerializationConstructorAccessorImpl", "DelegatingClassLoader", "ConstantPool")) {
      for (String name : List.of("Outsider", REFLECT + "GeneratedMethodAccessor1")) {
        byte[] file = Assembly.aClass(name, REFLECT + superclass).run(PRYING).writer.toByteArray();
        attemptWithPlainMessage(superclass, () -> Classes.run(new Namespace().define(null, file, null)));
      }
    }
    byte[] file = Assembly.aClass("Outsider", REFLECT + "MagicAccessorImpl").run(PRYING).writer.toByteArray();
    attempt("through a Lookup", () -> Classes.run(MethodHandles.lookup().defineClass(file)));
    attempt("hidden", () -> Classes.run(MethodHandles.lookup().defineHiddenClass(file, true).lookupClass()));
    attempt("below a namesake", () -> new Namespace(Assembly.aClass(REFLECT + "MagicAccessorImpl", OBJECT),
        Assembly.aClass("Outsider", REFLECT + "MagicAccessorImpl").run(PRYING)).run("Outsider"));
    attempt("as a namesake", () -> new Namespace(Assembly.aClass(REFLECT + "MagicAccessorImpl", OBJECT).run(PRYING))
        .run("jdk.internal.reflect.MagicAccessorImpl"));
  }

  /** Serialization makes a real accessor. It finds its class in a loader that overrides only loadClass(String). */
  static Object realAccessor() throws Exception {
    Namespace loader = new Namespace(new Assembly("Kept", V17, 0, OBJECT, "java/io/Serializable").constructor());
    var constructor = loader.loadClass("Kept").getConstructor();
    constructor.setAccessible(true);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(constructor.newInstance());
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
      @Override
      protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
        return loader.loadClass(type.getName());
      }
    }.readObject().getClass();
  }

  static void throughALookup() throws Throwable {
    Lookup lookup = MethodHandles.lookup();
    tryEachCheck("Lookup.defineClass", "F", lookup::defineClass);
    tryEachCheck("hidden", "G", file -> lookup.defineHiddenClass(file, true).lookupClass());
    attempt("a Lookup in the boot loader", () -> MethodHandles.privateLookupIn(Object.class, lookup)
        .defineHiddenClass(Assembly.aClass("java/lang/H", OBJECT).writer.toByteArray(), true));
    Assembly mate = Assembly.aClass("Mate", OBJECT).run(PRYING);
    mate.writer.visitNestHost("Exemptions");
    attempt("an uninvited nestmate", () -> Classes.run(lookup.defineClass(mate.writer.toByteArray())));

    // On Peep, hidden classes are numbered in order. A descriptor with such a name means an ordinary class.
    String last = lookup.defineHiddenClass(Assembly.aClass("I", OBJECT).writer.toByteArray(), false).lookupClass()
        .getName();
    String next = String.format("I+0x%016x", Long.decode(last.substring(2)) + 1);
    byte[] file = Assembly.aClass("I", OBJECT).field(0, "x", "I")
        .method("static f(L" + next + ";)I", "aload 0, getfield I x I, ireturn").writer.toByteArray();
    attempt("a hidden class's own name", () -> lookup.defineHiddenClass(file, true) != null);
  }

  /** A class whose run() has the annotation, and returns what the method does. */
  static Object annotated(String annotation, String owner, String name, String descriptor) throws Throwable {
    Assembly made = Assembly.aClass("Marked", OBJECT);
    MethodVisitor code = made.writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()Ljava/lang/Object;", null, null);
    code.visitAnnotation(annotation, true);
    code.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
    code.visitInsn(ARETURN);
    code.visitMaxs(1, 0);
    return new Namespace(made).run("Marked");
  }

  public static String callerInTrace() {
    return new Throwable().getStackTrace()[1].getClassName();
  }

  static void withAnnotations() {
    attemptWithPlainMessage("CallerSensitive", () -> annotated(
        "L" + REFLECT + "CallerSensitive;", REFLECT + "Reflection", "getCallerClass", "()Ljava/lang/Class;"));
    attempt("Hidden", () -> annotated(
        "Ljdk/internal/vm/annotation/Hidden;", "Exemptions", "callerInTrace", "()Ljava/lang/String;"));
    attempt("LambdaForm.Compiled", () -> annotated("Ljava/lang/invoke/LambdaForm$Compiled;",
        "java/lang/invoke/MethodHandles", "lookup", "()Ljava/lang/invoke/MethodHandles$Lookup;"));
  }

  static void withTheVmsOwnMethods() {
    String unsafe = "jdk/internal/misc/Unsafe";
    attempt("a builtin's name", () -> new Namespace(Assembly.aClass(unsafe, OBJECT)
        .method(ACC_NATIVE | ACC_STATIC, "fullFence", "()V", null)
        .run("invokestatic " + unsafe + " fullFence ()V, aconst_null, areturn")).run(unsafe.replace('/', '.')));
    String vm = "jdk/internal/misc/VM";
    attempt("a name in libjava", () -> new Namespace(Assembly.aClass(vm, OBJECT)
        .method(ACC_NATIVE | ACC_STATIC, "getuid", "()J", null)
        .run("invokestatic " + vm + " getuid ()J, aconst_null, areturn")).run(vm.replace('/', '.')));
    String support = "jdk/internal/util/ArraysSupport";
    String mismatch = "vectorizedMismatch (Ljava/lang/Object;JLjava/lang/Object;JII)I";
    Assembly namesake = Assembly.aClass(support, OBJECT)
        .method("static " + mismatch.replace(" ", ""), "bipush 42, ireturn")
        .run("aconst_null, lconst_0, aconst_null, lconst_0, iconst_0, iconst_0, invokestatic " + support + " "
            + mismatch + ", invokestatic java/lang/String valueOf (I)Ljava/lang/String;, areturn");
    attempt("an intrinsic's name", () -> new Namespace(namesake).run(support.replace('/', '.')));
    for (String call : List.of("invokevirtual java/lang/invoke/MethodHandle invokeBasic ()Ljava/lang/Object;",
        "invokestatic java/lang/invoke/MethodHandle linkToStatic (Ljava/lang/Object;)Ljava/lang/Object;",
        "aconst_null, invokevirtual java/lang/invoke/MethodHandle linkToStatic (Ljava/lang/Object;)Ljava/lang/Object;",
        "handle 5 java/lang/invoke/MethodHandle invokeBasic ()Ljava/lang/Object;",
        "handle 6 java/lang/invoke/MethodHandle linkToStatic (Ljava/lang/Object;)Ljava/lang/Object;")) {
      Assembly user = Assembly.aClass("User", OBJECT)
          .run("handle 6 User run ()Ljava/lang/Object;, " + call + ", areturn");
      attempt(call, () -> new Namespace(user).run("User"));
    }
  }

  record Point(int x) {}

  static Object setFinal(Object target) throws ReflectiveOperationException {
    Field field = target.getClass().getDeclaredField("x");
    field.setAccessible(true);
    field.setInt(target, 1);
    return field.getInt(target);
  }

  static void withFinalFields() throws Throwable {
    Assembly plain = Assembly.aClass("Plain", OBJECT).constructor().field(ACC_FINAL, "x", "I");
    byte[] file = plain.writer.toByteArray();
    attempt("a plain final", () -> setFinal(new Classes.Loader().define(file).getConstructor().newInstance()));
    attempt("a record's final", () -> setFinal(new Point(0)));
    attempt("a hidden class's final", () -> setFinal(
        MethodHandles.lookup().defineHiddenClass(file, true).lookupClass().getConstructor().newInstance()));
  }

  public static void main(String[] args) throws Throwable {
    asTheJdk();
    asAnAccessor();
    attempt("a real accessor", Exemptions::realAccessor);
    throughALookup();
    withAnnotations();
    withTheVmsOwnMethods();
    withFinalFields();
  }
}
