import static support.Output.attempt;
import static support.Output.show;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** Serialization: which constructors and hooks run, shared references, records, lambdas and bad streams. */
@SuppressWarnings("serial") // Computed version ids are under test.
public class ObjectStreams {
  static final List<String> log = new ArrayList<>();

  static class Plain {
    int inherited = 1;

    Plain() {
      log.add("Plain()");
    }
  }

  static class Cargo extends Plain implements Serializable {
    private static final long serialVersionUID = 1;
    final long id;
    byte b = -1;
    char c = 'c';
    float f = 1.5f;
    double d = -0.0;
    boolean z = true;
    transient int skipped = 9, custom = 4;
    Object link;

    Cargo(long id) {
      this.id = id;
      inherited = 2;
      log.add("Cargo()");
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(custom * 10);
      log.add("write");
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      custom = in.readInt();
      log.add("read");
    }
  }

  static class Single implements Serializable {
    static final Single ONE = new Single();

    private Object readResolve() {
      return ONE;
    }
  }

  static class Replaced implements Serializable {
    private Object writeReplace() {
      return "stand-in";
    }
  }

  public static class External implements Externalizable {
    String text = "fresh";

    public External() {
      log.add("External()");
    }

    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF("nul\0\u20ac");
    }

    public void readExternal(ObjectInput in) throws IOException {
      text += in.readUTF().length();
    }
  }

  record Range(int low, String name) implements Serializable {
    Range {
      log.add("Range()");
    }
  }

  static class NoDefault {
    NoDefault(int n) {}
  }

  static class Orphan extends NoDefault implements Serializable {
    Orphan() {
      super(1);
    }
  }

  static class Unversioned implements Serializable {
    int a;
    protected String b;

    void m() {}
  }

  static class WithInitializer implements Serializable {
    static final Object X = new Object();
  }

  static byte[] write(Object o) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(o);
    }
    return bytes.toByteArray();
  }

  static Object read(byte[] bytes) throws Exception {
    return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  @SuppressWarnings("unchecked")
  static <T> T copy(T o) throws Exception {
    log.clear();
    return (T) read(write(o));
  }

  public static void main(String[] args) throws Exception {
    Cargo cargo = new Cargo(1L << 50);
    cargo.link = new Object[] {cargo, cargo};
    Cargo c = copy(cargo);
    show(
        "fields",
        c.id
            + " "
            + c.b
            + " "
            + c.c
            + " "
            + c.f
            + " "
            + c.d
            + " "
            + c.z
            + " "
            + c.skipped
            + " "
            + c.custom
            + " "
            + c.inherited
            + " "
            + log);
    show("cycle", (((Object[]) c.link)[0] == c) + " " + (((Object[]) c.link)[1] == c) + " " + (c == cargo));
    byte[] bytes = write(cargo);
    show("stream", bytes.length + " " + Arrays.hashCode(bytes));
    show(
        "canonical objects",
        (copy(Single.ONE) == Single.ONE)
            + " "
            + (copy(Thread.State.NEW) == Thread.State.NEW)
            + " "
            + (copy(int[].class) == int[].class));
    show("writeReplace", read(write(new Replaced())));
    show("externalizable", copy(new External()).text + " " + log);
    show("record", copy(new Range(3, "r")).equals(new Range(3, "r")) + " " + log);
    show(
        "arrays",
        Arrays.deepToString(
            copy(
                new Object[] {
                  new long[] {Long.MIN_VALUE},
                  new double[][] {{0.5}, null},
                  new float[] {Float.NaN},
                  new boolean[] {true}
                })));
    show(
        "collections",
        copy(
            new TreeMap<>(
                Map.of(
                    "a",
                    List.of(1, 2),
                    "b",
                    EnumSet.of(Thread.State.BLOCKED),
                    "c",
                    new java.math.BigDecimal("1.50")))));
    show("long string", copy("\u20ac".repeat(30_000)).length());
    int offset = args.length + 5;
    show("lambda", copy((IntUnaryOperator & Serializable) n -> n + offset).applyAsInt(2));
    Exception thrown = new IOException("outer", new Error("inner")), back = copy(thrown);
    show(
        "exception",
        back.getMessage()
            + " "
            + back.getCause().getMessage()
            + " "
            + Arrays.equals(back.getStackTrace(), thrown.getStackTrace()));
    for (Class<?> type : List.of(Unversioned.class, WithInitializer.class, int[].class, Range.class)) {
      show("version of " + type.getSimpleName(), ObjectStreamClass.lookup(type).getSerialVersionUID());
    }
    attempt("not serializable", () -> write(new Object[] {new Object()}));
    attempt("no usable constructor", () -> copy(new Orphan()));
    attempt("bad header", () -> read(new byte[] {1, 2, 3, 4}));
    attempt("empty stream", () -> read(new byte[0]));
    attempt(
        "unknown class", () -> read(new String(bytes, "ISO-8859-1").replace("Cargo", "Cargi").getBytes("ISO-8859-1")));
    attempt(
        "filtered",
        () -> {
          var in = new ObjectInputStream(new ByteArrayInputStream(bytes));
          in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("!*"));
          return in.readObject();
        });
  }
}
