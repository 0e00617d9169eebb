// gc-stress-1: on
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;

/** Dynamic constants and call sites, which javac does not emit in these forms: each links once, even in failure. */
public class DynamicLinkage {
  static final AtomicInteger bootstraps = new AtomicInteger();
  static final CyclicBarrier racers = new CyclicBarrier(2);

  static Object bootstrap(Lookup lookup, String name, Object type, Object... arguments) throws Exception {
    int serial = bootstraps.incrementAndGet();
    if (name.equals("race")) racers.await();
    Object value = switch (name) {
      case "fail" -> throw new IllegalStateException("refused");
      case "null" -> null;
      case "array" -> new int[] {1, 2};
      case "echo" -> Arrays.deepToString(arguments);
      default -> serial;
    };
    return type instanceof MethodType ? new ConstantCallSite(MethodHandles.constant(Object.class, value)) : value;
  }

  /** Writes a class with one static method, "run". */
  static class Assembler {
    final ByteArrayOutputStream pool = new ByteArrayOutputStream();
    final List<int[]> bootstrapEntries = new ArrayList<>();
    int next = 1;

    static void shorts(ByteArrayOutputStream out, int... values) {
      for (int value : values) out.writeBytes(new byte[] {(byte) (value >> 8), (byte) value});
    }

    int entry(int tag, int... values) {
      pool.write(tag);
      shorts(pool, values);
      return next++;
    }

    int text(String text) throws IOException {
      pool.write(1);
      new DataOutputStream(pool).writeUTF(text);
      return next++;
    }

    int type(String name) throws IOException { return entry(7, text(name)); }

    /** An argument of 0 stands for the new entry itself. */
    int dynamic(int tag, String name, String descriptor, int... arguments) throws IOException {
      String signature = MethodType.methodType(Object.class, Lookup.class, String.class, Object.class, Object[].class)
          .toMethodDescriptorString();
      int method = entry(10, type("DynamicLinkage"), entry(12, text("bootstrap"), text(signature)));
      pool.writeBytes(new byte[] {15, 6});
      shorts(pool, method);
      int[] bootstrap = new int[2 + arguments.length];
      bootstrap[0] = next++;
      bootstrap[1] = arguments.length;
      int index = entry(tag, bootstrapEntries.size(), entry(12, text(name), text(descriptor)));
      for (int i = 0; i < arguments.length; i++) bootstrap[2 + i] = arguments[i] == 0 ? index : arguments[i];
      bootstrapEntries.add(bootstrap);
      return index;
    }

    int constant(String name, int... arguments) throws IOException {
      return dynamic(17, name, "Ljava/lang/Object;", arguments);
    }

    int site(String name) throws IOException { return dynamic(18, name, "()Ljava/lang/Object;"); }

    Method finish(String result, int... code) throws Exception {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      shorts(body, 0x21, type("Assembled"), type("java/lang/Object"), 0, 0, 1);
      shorts(body, 0x9, text("run"), text("()" + result), 1, text("Code"), 0, 12 + code.length, 2, 0, 0, code.length);
      for (int part : code) body.write(part);
      int length = 2 + bootstrapEntries.stream().mapToInt(entry -> 2 * entry.length).sum();
      shorts(body, 0, 0, 1, text("BootstrapMethods"), 0, length, bootstrapEntries.size());
      for (int[] entry : bootstrapEntries) shorts(body, entry);

      ByteArrayOutputStream file = new ByteArrayOutputStream();
      shorts(file, 0xCAFE, 0xBABE, 0, 61, next);
      pool.writeTo(file);
      body.writeTo(file);
      return MethodHandles.lookup().defineHiddenClass(file.toByteArray(), true).lookupClass().getMethod("run");
    }
  }

  static final String OBJECT = "Ljava/lang/Object;";
  static final int LDC = 0x12, LDC2_W = 0x14, POP = 0x57, LRETURN = 0xAD, ARETURN = 0xB0, INVOKEDYNAMIC = 0xBA;

  interface Recipe {
    Method build(Assembler assembler) throws Exception;
  }

  static Object run(Method method) {
    try {
      return method.invoke(null);
    } catch (InvocationTargetException e) {
      return e.getCause().getClass();
    } catch (IllegalAccessException e) {
      return e;
    }
  }

  static void runTwice(String title, Recipe recipe) throws Exception {
    bootstraps.set(0);
    Method method = recipe.build(new Assembler());
    System.out.println(title + ": " + run(method) + ", " + run(method) + " after " + bootstraps + " bootstraps");
  }

  static void race(String title, Recipe recipe) throws Exception {
    Method method = recipe.build(new Assembler());
    Object[] theirs = new Object[1];
    Thread other = new Thread(() -> theirs[0] = run(method));
    other.start();
    Object ours = run(method);
    other.join();
    System.out.println(title + " agree: " + (ours instanceof Integer && ours.equals(theirs[0])));
  }

  public static void main(String[] args) throws Exception {
    runTwice("constant", a -> a.finish(OBJECT, LDC, a.constant("serial"), ARETURN));
    runTwice("null", a -> a.finish(OBJECT, LDC, a.constant("null"), ARETURN));
    runTwice("long", a -> a.finish("J", LDC2_W, 0, a.dynamic(17, "serial", "J"), LRETURN));
    runTwice("array argument", a -> a.finish(OBJECT, LDC, a.constant("echo", a.constant("array")), ARETURN));
    runTwice("null argument", a -> a.finish(OBJECT, LDC, a.constant("echo", a.constant("null")), ARETURN));
    runTwice("arguments", a -> a.finish(OBJECT, LDC,
        a.constant("echo", a.entry(3, 0, 7), a.type("[I"), a.entry(16, a.text("(J)V"))), ARETURN));
    runTwice("failing constant", a -> a.finish(OBJECT, LDC, a.constant("fail"), ARETURN));
    runTwice("missing type", a -> a.finish(OBJECT, LDC, a.dynamic(17, "null", "LMissing;"), ARETURN));
    runTwice("cycle", a -> a.finish(OBJECT, LDC, a.constant("echo", 0), ARETURN));

    runTwice("two sites, one entry", a -> {
      int site = a.site("serial");
      return a.finish(OBJECT, INVOKEDYNAMIC, 0, site, 0, 0, POP, INVOKEDYNAMIC, 0, site, 0, 0, ARETURN);
    });
    runTwice("failing site", a -> a.finish(OBJECT, INVOKEDYNAMIC, 0, a.site("fail"), 0, 0, ARETURN));

    race("constants", a -> a.finish(OBJECT, LDC, a.constant("race"), ARETURN));
    race("sites", a -> a.finish(OBJECT, INVOKEDYNAMIC, 0, a.site("race"), 0, 0, ARETURN));
  }
}
