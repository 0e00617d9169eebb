import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static support.Output.attempt;
import static support.Output.flags;
import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.util.List;
import support.Assembly;

/** What a Class says of itself. JDK 25 reads most of it from fields that the VM fills in. */
public class AccessFlags {
  private interface Hidden {}

  protected abstract static class Nested {}

  private final class Inner {}

  enum Kind {
    PLAIN,
    SPECIAL {}
  }

  record Point(int x) {}

  @interface Mark {}

  static class Signer extends ClassLoader {
    Class<?> defineSigned(Object... signers) {
      byte[] file = new Assembly(61).writer.toByteArray();
      Class<?> type = defineClass(null, file, 0, file.length);
      setSigners(type, signers);
      setSigners(type.arrayType(), signers);
      return type;
    }
  }

  /** JDK 17 has no such method. */
  static void showAccessFlags(Object owner) {
    attempt("  flags", () -> owner.getClass().getMethod("accessFlags").invoke(owner));
  }

  static void describe(String label, Class<?> type) {
    show(label, type.getModifiers(), flags(type.isInterface(), type.isArray(), type.isPrimitive(), type.isHidden(),
        type.isSynthetic(), type.isEnum(), type.isAnnotation(),
        type.getProtectionDomain() == AccessFlags.class.getProtectionDomain()), type.getSigners());
    showAccessFlags(type);
  }

  static void describeWithArrays(String label, Class<?> type) {
    describe(label, type);
    describe(label + "[]", type.arrayType());
    describe(label + "[][]", type.arrayType().arrayType());
  }

  public static void main(String[] args) throws Exception {
    describe("void", void.class);
    for (Class<?> type : List.of(int.class, Object.class, String.class, Cloneable.class, Thread.State.class,
        AccessFlags.class, Hidden.class, Nested.class, Inner.class, Kind.class, Kind.SPECIAL.getClass(), Point.class,
        Mark.class, new Object() {}.getClass())) {
      describeWithArrays(type.getName(), type);
    }
    Runnable lambda = () -> {};
    describeWithArrays("lambda", lambda.getClass());
    describeWithArrays("hidden",
        MethodHandles.lookup().defineHiddenClass(new Assembly(61).writer.toByteArray(), false).lookupClass());
    describeWithArrays("signed", new Signer().defineSigned("a signer"));

    for (int version : new int[] {45, 49, 60, 61}) {
      for (int flags : new int[] {0, ACC_SUPER, ACC_PUBLIC | ACC_SYNTHETIC, 0x0842}) {
        Class<?> type = new Assembly(version, flags, "java/lang/Object").field(ACC_SYNTHETIC, "f", "I")
            .method(ACC_NATIVE | ACC_STRICT | ACC_SYNTHETIC, "f", "()V", null).link();
        describe(version + " " + flags, type);
        show("  members", type.getDeclaredMethods()[0].getModifiers(), type.getDeclaredFields()[0].getModifiers());
        showAccessFlags(type.getDeclaredMethods()[0]);
      }
      Assembly inner = new Assembly(version);
      inner.writer.visitInnerClass("T", null, "T", 0x102A);
      describeWithArrays(version + " inner", inner.link());
    }
  }
}
