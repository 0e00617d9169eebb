// gc-stress: off

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static support.Output.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;
import support.Assembly;

/** The format checks, across the class file versions in which they changed. */
public class FormatRules {
  static final String OBJECT = "java/lang/Object";
  static final int[] VERSIONS = {48, 49, 50, 51, 52, 53, 55, 60, 61};

  static final class Raw extends Attribute {
    private final int[] words;

    Raw(String name, int... words) {
      super(name);
      this.words = words;
    }

    @Override
    protected ByteVector write(ClassWriter writer, byte[] code, int length, int maxStack, int maxLocals) {
      ByteVector bytes = new ByteVector();
      Arrays.stream(words).forEach(bytes::putShort);
      return bytes;
    }
  }

  /** A letter for the outcome: the error's initial, or a dot. */
  static char outcome(Assembly assembly) {
    try {
      assembly.link();
      return '.';
    } catch (LinkageError e) {
      return e.getClass().getSimpleName().charAt(0);
    }
  }

  static void check(String label, IntFunction<Assembly> make) {
    StringBuilder outcomes = new StringBuilder();
    for (int version : VERSIONS) {
      outcomes.append(outcome(make.apply(version)));
    }
    show(label, outcomes);
  }

  static void checkWriter(String label, Consumer<ClassWriter> write) {
    check(label, version -> {
      Assembly assembly = new Assembly(version);
      write.accept(assembly.writer);
      return assembly;
    });
  }

  static void versions() {
    for (int major : new int[] {0, 44, 45, 55, 56, 61, 62, 65, 66, 69, 70, 200}) {
      for (int minor : new int[] {0, 3, 0xFFFF}) {
        show(major + "." + minor, outcome(new Assembly(minor << 16 | major)));
      }
    }
  }

  static void names() {
    for (String name : List.of("", "a", "1a", "a-b", "a b", "a.b", "a/b", "a//b", "/a", "a/", "a/1", "a;", "a[",
        "<a>", "a>", "<init>", "<clinit>", "\u00e9", "[I", "[V", "[La;", "[L;", "[La", "[II")) {
      checkWriter("class " + name, writer -> writer.newClass(name));
      checkWriter("class in descriptor " + name, writer -> writer.newField("T", "f", "L" + name + ";"));
      checkWriter("field " + name, writer -> writer.visitField(0, name, "I", null, null));
      checkWriter("method reference " + name, writer -> writer.newMethod("T", name, "()V", false));
      checkWriter("interface method reference " + name, writer -> writer.newMethod("T", name, "(I)V", true));
      checkWriter("method reference with a result " + name, writer -> writer.newMethod("T", name, "()I", false));
      checkWriter("name and type " + name, writer -> writer.newNameType(name, "()I"));
    }
    for (String type : List.of("", "V", "I", "II", "Q", "()", "(V)V", "(I", "()II", "()VV", "()[V", "([)V",
        "[".repeat(255) + "I", "[".repeat(256) + "I", "(" + "J".repeat(128) + ")V")) {
      checkWriter("field type " + type, writer -> writer.newField("T", "f", type));
      checkWriter("method type " + type, writer -> writer.newMethod("T", "f", type, false));
      checkWriter("MethodType " + type, writer -> writer.newMethodType(type));
    }
    for (int flags : new int[] {ACC_NATIVE, ACC_NATIVE | ACC_STATIC}) {
      check("255 words " + flags,
          version -> new Assembly(version).method(flags, "f", "(" + "I".repeat(255) + ")V", null));
    }
    for (int kind = 1; kind <= 9; kind++) {
      for (String name : List.of("f", "<init>")) {
        int tag = kind;
        checkWriter("handle " + kind + name, writer -> writer.newHandle(tag, "T", name, tag < 5 ? "I" : "()V", false));
        checkWriter("interface handle " + kind + name, writer -> writer.newHandle(tag, "T", name, "()V", true));
      }
    }
  }

  /** Every pair of flags. */
  static List<Integer> flagSets(int base) {
    List<Integer> sets = new ArrayList<>();
    for (int one = 0; one < 16; one++) {
      for (int other = one; other < 16; other++) {
        sets.add(base ^ (1 << one | 1 << other));
      }
    }
    return sets;
  }

  static void flags() {
    for (int flags : flagSets(0)) {
      check("class " + flags, version -> new Assembly(version, flags, OBJECT));
      checkWriter("inner class " + flags, writer -> writer.visitInnerClass("T$I", "T", "I", flags));
      check("field " + flags, version -> new Assembly(version).field(flags, "f", "I"));
      String body = (flags & (ACC_ABSTRACT | ACC_NATIVE)) == 0 ? "aconst_null, athrow" : null;
      for (String name : List.of("f", "<init>", "<clinit>")) {
        check(name + " " + flags, version -> new Assembly(version).method(flags, name, "()V", body));
      }
    }
    IntFunction<Assembly> anInterface = version -> new Assembly(version, ACC_INTERFACE | ACC_ABSTRACT, OBJECT);
    for (int flags : flagSets(0x19)) {
      check("interface field " + flags, version -> anInterface.apply(version).field(flags, "f", "I"));
    }
    for (int flags : flagSets(0x401)) {
      String body = (flags & (ACC_ABSTRACT | ACC_NATIVE)) == 0 ? "return" : null;
      check("interface method " + flags, version -> anInterface.apply(version).method(flags, "f", "()V", body));
    }
  }

  static void structure() {
    check("no superclass", version -> new Assembly(version, 0, null));
    check("array superclass", version -> new Assembly(version, 0, "[I"));
    check("interface with superclass",
        version -> new Assembly(version, ACC_INTERFACE | ACC_ABSTRACT, "java/lang/Number"));
    check("interface twice", version -> new Assembly(version, 0, OBJECT, "java/lang/Cloneable", "java/lang/Cloneable"));
    check("field twice", version -> new Assembly(version).field(0, "f", "I").field(0, "f", "I"));
    check("fields of two types", version -> new Assembly(version).field(0, "f", "I").field(0, "f", "J"));
    check("method twice", version -> new Assembly(version).method("f()V", "return").method("f()V", "return"));
    check("no code", version -> new Assembly(version).method("f()V", null));
    check("native code", version -> new Assembly(version).method(ACC_NATIVE, "f", "()V", "return"));
    check("initialiser with arguments", version -> new Assembly(version).method("static <clinit>(I)V", "return"));
    for (String name : List.of("<init>", "static <clinit>")) {
      check(name + " with a result", version -> new Assembly(version).method(name + "()I", "aconst_null, athrow"));
    }
    for (String text : List.of("return, max 0 2", "a: try a a a, return", "a: try a b b, return, b:",
        "a: return, b: var x I a b 15", "a: return, b: var x J a b 15", "a: return, b: var x I b b 0",
        "a: return, b: var x.y I a b 0", "a: return, b: var x V a b 0", "a: return, b: var x I a b 0, var x F a b 0")) {
      check(text, version -> new Assembly(version).method("f(J)V", text));
    }
    for (Object value : List.of(1, 1L, 1f, "s")) {
      for (String type : List.of("Z", "J", "F", "Ljava/lang/String;", "Ljava/lang/Object;")) {
        checkWriter("static " + type + " = " + value, writer -> writer.visitField(ACC_STATIC, "f", type, null, value));
        checkWriter(type + " = " + value, writer -> writer.visitField(0, "f", type, null, value));
      }
    }
  }

  static void checkAttribute(String name, int[] words, int copies) {
    String label = name + Arrays.toString(words) + " x" + copies;
    Consumer<Consumer<Attribute>> addTo = owner -> {
      for (int i = 0; i < copies; i++) {
        owner.accept(new Raw(name, words));
      }
    };
    checkWriter("class " + label, writer -> addTo.accept(writer::visitAttribute));
    checkWriter("field " + label,
        writer -> addTo.accept(writer.visitField(ACC_STATIC, "f", "I", null, null)::visitAttribute));
    checkWriter("method " + label,
        writer -> addTo.accept(writer.visitMethod(ACC_NATIVE, "f", "()V", null, null)::visitAttribute));
  }

  /** Constant 1 is the text "T", and constant 2 the class. */
  static void attributes() {
    int[][] contents = {{}, {0}, {1}, {2}, {1, 1}, {1, 2}, {2, 0}, {0, 0}, {1, 2, 0, 0, 0}, {1, 2, 2, 0, 0}};
    for (String name : List.of("SourceFile", "SourceDebugExtension", "Signature", "Synthetic", "Deprecated",
        "EnclosingMethod", "NestHost", "NestMembers", "PermittedSubclasses", "Record", "BootstrapMethods",
        "Exceptions", "MethodParameters", "RuntimeVisibleAnnotations", "RuntimeInvisibleTypeAnnotations",
        "AnnotationDefault", "ConstantValue", "Other")) {
      for (int[] words : contents) {
        checkAttribute(name, words, 1);
        checkAttribute(name, words, 2);
      }
    }
    checkWriter("own outer class", writer -> writer.visitInnerClass("T", "T", "T", 0));
    checkWriter("array as outer class", writer -> writer.visitInnerClass("T", "[I", "T", 0));
    checkWriter("host and member", writer -> {
      writer.visitNestHost("H");
      writer.visitNestMember("M");
    });
    check("final and sealed", version -> {
      Assembly assembly = new Assembly(version, ACC_FINAL, OBJECT);
      assembly.writer.visitAttribute(new Raw("PermittedSubclasses", 1, 2));
      return assembly;
    });
  }

  public static void main(String[] args) {
    versions();
    names();
    flags();
    structure();
    attributes();
  }
}
