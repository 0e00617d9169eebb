import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Litmus tests of the memory model. The argument names the case; without one they are listed.
 *
 * <p>Each case asserts that one outcome does not occur. The model rules that outcome out in a "forbidden" case, which
 * must never fail. In an "allowed" case it takes only a plain or opaque read that returns an earlier write.
 */
public class Litmus extends ThreadedCases {
  /** How a test reads and writes, so that each shape is written once. */
  record Mode(ObjIntConsumer<Cell> writer, ToIntFunction<Cell> reader) {
    void set(Cell cell, int value) {
      writer.accept(cell, value);
    }

    int get(Cell cell) {
      return reader.applyAsInt(cell);
    }
  }

  static final Cell X = new Cell();
  static final Cell Y = new Cell();
  static final Object LOCK = new Object();

  static int r1;
  static int r2;
  static int r3;
  static int r4;
  static volatile int volatileX;
  static volatile int volatileY;
  static Object published;

  public static void main(String[] args) throws Throwable {
    runCase(Litmus.class, args);
  }

  static Mode plain() {
    return new Mode((cell, value) -> cell.value = value, cell -> cell.value);
  }

  static Mode plainHandle() {
    return new Mode(Cell::setPlain, Cell::getPlain);
  }

  static Mode opaque() {
    return new Mode(Cell::setOpaque, Cell::getOpaque);
  }

  static Mode releaseAcquire() {
    return new Mode(Cell::setRelease, Cell::getAcquire);
  }

  static Mode volatileHandle() {
    return new Mode(Cell::setVolatile, Cell::getVolatile);
  }

  static Mode locked() {
    return new Mode((cell, value) -> {
      synchronized (LOCK) {
        cell.value = value;
      }
    }, cell -> {
      synchronized (LOCK) {
        return cell.value;
      }
    });
  }

  /** Opaque, with one fence before each write and another after each read. */
  static Mode fenced(Runnable beforeWrite, Runnable afterRead) {
    return new Mode((cell, value) -> {
      beforeWrite.run();
      cell.setOpaque(value);
    }, cell -> {
      int value = cell.getOpaque();
      afterRead.run();
      return value;
    });
  }

  static void storeBuffering(Mode mode) throws InterruptedException {
    storeBuffering(mode, () -> {});
  }

  static void storeBuffering(Mode mode, Runnable between) throws InterruptedException {
    pair(() -> {
      mode.set(X, 1);
      between.run();
      r1 = mode.get(Y);
    }, () -> {
      mode.set(Y, 1);
      between.run();
      r2 = mode.get(X);
    });
    assert !(r1 == 0 && r2 == 0) : "each missed the other's write";
  }

  public static void allowedStoreBufferingPlain() throws Exception {
    storeBuffering(plain());
  }

  public static void allowedStoreBufferingOpaque() throws Exception {
    storeBuffering(opaque());
  }

  /** Neither fence orders an earlier write before a later read. */
  public static void allowedStoreBufferingWeakFences() throws Exception {
    storeBuffering(opaque(), () -> {
      VarHandle.releaseFence();
      VarHandle.acquireFence();
    });
  }

  public static void forbiddenStoreBufferingVolatile() throws Exception {
    storeBuffering(volatileHandle());
  }

  public static void forbiddenStoreBufferingVolatileFields() throws Exception {
    pair(() -> {
      volatileX = 1;
      r1 = volatileY;
    }, () -> {
      volatileY = 1;
      r2 = volatileX;
    });
    assert !(r1 == 0 && r2 == 0) : "each missed the other's write";
  }

  public static void forbiddenStoreBufferingFullFence() throws Exception {
    storeBuffering(opaque(), VarHandle::fullFence);
  }

  public static void forbiddenStoreBufferingSynchronized() throws Exception {
    storeBuffering(locked());
  }

  /** Whichever update comes second acquires the other thread's write. */
  public static void forbiddenStoreBufferingSharedUpdate() throws Exception {
    Cell shared = new Cell();
    storeBuffering(plain(), () -> shared.getAndAdd(1));
  }

  static void messagePassing(Mode data, Mode flag) throws InterruptedException {
    writerAndReader(() -> {
      data.set(X, 1);
      flag.set(Y, 1);
    }, () -> {
      r1 = flag.get(Y);
      r2 = data.get(X);
    });
    assert !(r1 == 1 && r2 == 0) : "the flag came without the data";
  }

  public static void allowedMessagePassingPlain() throws Exception {
    messagePassing(plain(), plain());
  }

  public static void allowedMessagePassingPlainHandle() throws Exception {
    messagePassing(plainHandle(), plainHandle());
  }

  public static void allowedMessagePassingOpaque() throws Exception {
    messagePassing(opaque(), opaque());
  }

  public static void allowedMessagePassingReleaseOnly() throws Exception {
    messagePassing(plain(), new Mode(Cell::setRelease, Cell::getOpaque));
  }

  public static void allowedMessagePassingAcquireOnly() throws Exception {
    messagePassing(plain(), new Mode(Cell::setOpaque, Cell::getAcquire));
  }

  public static void forbiddenMessagePassingReleaseAcquire() throws Exception {
    messagePassing(plain(), releaseAcquire());
  }

  public static void forbiddenMessagePassingOpaqueData() throws Exception {
    messagePassing(opaque(), releaseAcquire());
  }

  public static void forbiddenMessagePassingVolatile() throws Exception {
    messagePassing(plain(), volatileHandle());
  }

  public static void forbiddenMessagePassingFences() throws Exception {
    messagePassing(plain(), fenced(VarHandle::releaseFence, VarHandle::acquireFence));
  }

  public static void forbiddenMessagePassingStoreAndLoadFences() throws Exception {
    messagePassing(opaque(), fenced(VarHandle::storeStoreFence, VarHandle::loadLoadFence));
  }

  public static void forbiddenMessagePassingSynchronized() throws Exception {
    messagePassing(plain(), locked());
  }

  public static void forbiddenMessagePassingCas() throws Exception {
    messagePassing(plain(), new Mode((cell, value) -> cell.compareAndSet(0, value), cell -> cell.getAndAdd(0)));
  }

  static void loadBuffering(Mode mode) throws InterruptedException {
    pair(() -> {
      r1 = mode.get(X);
      mode.set(Y, 1);
    }, () -> {
      r2 = mode.get(Y);
      mode.set(X, 1);
    });
    assert !(r1 == 1 && r2 == 1) : "each read the other's later write";
  }

  public static void forbiddenLoadBufferingReleaseAcquire() throws Exception {
    loadBuffering(releaseAcquire());
  }

  public static void forbiddenLoadBufferingVolatile() throws Exception {
    loadBuffering(volatileHandle());
  }

  /** No sequentially consistent run writes anything, so the program is correctly synchronised (JLS 17.4.8). */
  public static void forbiddenLoadBufferingOutOfThinAir() throws Exception {
    pair(() -> {
      if (X.value != 0) {
        Y.value = 1;
      }
    }, () -> {
      if (Y.value != 0) {
        X.value = 1;
      }
    });
    assert X.value == 0 && Y.value == 0 : "a write justified itself";
  }

  static void iriw(Mode mode) throws InterruptedException {
    together(new Actor("writer-x", () -> mode.set(X, 1)), new Actor("writer-y", () -> mode.set(Y, 1)),
        new Actor("reader-xy", () -> {
          r1 = mode.get(X);
          r2 = mode.get(Y);
        }), new Actor("reader-yx", () -> {
          r3 = mode.get(Y);
          r4 = mode.get(X);
        }));
    assert !(r1 == 1 && r2 == 0 && r3 == 1 && r4 == 0) : "the readers disagree on the order of the writes";
  }

  public static void allowedIriwPlain() throws Exception {
    iriw(plain());
  }

  public static void allowedIriwOpaque() throws Exception {
    iriw(opaque());
  }

  public static void forbiddenIriwVolatile() throws Exception {
    iriw(volatileHandle());
  }

  public static void forbiddenIriwSynchronized() throws Exception {
    iriw(locked());
  }

  static void wrc(Mode first, Mode second, Mode last) throws InterruptedException {
    together(new Actor("writer", () -> first.set(X, 1)), new Actor("relay", () -> {
      r1 = first.get(X);
      second.set(Y, 1);
    }), new Actor("reader", () -> {
      r2 = second.get(Y);
      r3 = last.get(X);
    }));
    assert !(r1 == 1 && r2 == 1 && r3 == 0) : "the effect came without its cause";
  }

  public static void allowedWrcPlain() throws Exception {
    wrc(plain(), plain(), plain());
  }

  public static void allowedWrcOpaque() throws Exception {
    wrc(opaque(), opaque(), opaque());
  }

  public static void forbiddenWrcReleaseAcquire() throws Exception {
    wrc(releaseAcquire(), releaseAcquire(), plain());
  }

  public static void forbiddenWrcVolatile() throws Exception {
    wrc(volatileHandle(), volatileHandle(), volatileHandle());
  }

  /** The relay's read happens before the last one, and opaque reads of one variable never go backwards. */
  public static void forbiddenWrcOpaqueCause() throws Exception {
    wrc(opaque(), releaseAcquire(), opaque());
  }

  static void coRr(Mode mode) throws InterruptedException {
    writerAndReader(() -> {
      mode.set(X, 1);
      mode.set(X, 2);
    }, () -> {
      r1 = mode.get(X);
      r2 = mode.get(X);
    });
    assert r1 <= r2 : "the second read went backwards";
  }

  /** Plain reads need not be coherent: nothing in JLS 17.4.5 relates one read to another. */
  public static void allowedCoRrPlain() throws Exception {
    coRr(plain());
  }

  public static void forbiddenCoRrOpaque() throws Exception {
    coRr(opaque());
  }

  public static void forbiddenCoRrVolatile() throws Exception {
    coRr(volatileHandle());
  }

  static void writeThenRead(Mode mode) throws InterruptedException {
    pair(() -> {
      mode.set(X, 1);
      r1 = mode.get(X);
    }, () -> {
      mode.set(X, 2);
      r2 = mode.get(X);
    });
    assert r1 != 0 && r2 != 0 : "a thread missed its own write";
  }

  public static void forbiddenCoWrPlain() throws Exception {
    writeThenRead(plain());
  }

  public static void forbiddenCoWrOpaque() throws Exception {
    writeThenRead(opaque());
    assert !(r1 == 2 && r2 == 1) : "each write came after the other";
  }

  public static void forbiddenCoWwPlain() throws Exception {
    writerAndReader(() -> {
      X.value = 1;
      X.value = 2;
      Y.setRelease(1);
    }, () -> {
      r1 = Y.getAcquire();
      r2 = X.value;
    });
    assert r1 == 0 || r2 == 2 : "an overwritten value came back";
  }

  static void twoPlusTwoWrites(Mode mode) throws InterruptedException {
    pair(() -> {
      mode.set(X, 1);
      mode.set(Y, 2);
    }, () -> {
      mode.set(Y, 1);
      mode.set(X, 2);
    });
    assert !(mode.get(X) == 1 && mode.get(Y) == 1) : "both first writes won";
  }

  /** Neither write to a variable happens before the other, so a read after the joins may see either (JLS 17.4.5). */
  public static void allowedTwoPlusTwoWritesPlain() throws Exception {
    twoPlusTwoWrites(plain());
  }

  public static void forbiddenTwoPlusTwoWritesVolatile() throws Exception {
    twoPlusTwoWrites(volatileHandle());
  }

  public static void forbiddenTwoPlusTwoWritesSynchronized() throws Exception {
    twoPlusTwoWrites(locked());
  }

  static final class Mixed {
    final int frozen;
    int loose;

    Mixed() {
      frozen = 42;
      loose = 42;
    }
  }

  static final class Frozen<T> {
    final T content;

    Frozen(Supplier<T> maker) {
      content = maker.get();
    }
  }

  static final class Loose<T> {
    T content;

    Loose(Supplier<T> maker) {
      content = maker.get();
    }
  }

  /** Publishes through a plain field, so that only a freeze protects what the reader finds. */
  @SuppressWarnings("unchecked")
  static <T> void publish(Supplier<T> maker, Predicate<T> complete) throws InterruptedException {
    complete.test(maker.get()); // Loading and linking in the threads could order them.
    writerAndReader(() -> published = maker.get(), () -> {
      T seen = (T) published;
      assert seen == null || complete.test(seen) : "the object was incomplete";
    });
  }

  public static void forbiddenFinalField() throws Exception {
    publish(Mixed::new, mixed -> mixed.frozen == 42);
  }

  public static void allowedPlainFieldBesideFinal() throws Exception {
    publish(Mixed::new, mixed -> mixed.loose == 42);
  }

  public static void forbiddenFinalArray() throws Exception {
    publish(() -> new Frozen<>(() -> new int[] {1, 2, 3}), frozen -> frozen.content[2] == 3);
  }

  public static void allowedArrayBehindPlainField() throws Exception {
    publish(() -> new Loose<>(() -> new int[] {1, 2, 3}), loose -> {
      int[] array = loose.content;
      return array == null || array[2] == 3;
    });
  }

  public static void allowedElementWrittenAfterFreeze() throws Exception {
    publish(() -> {
      Frozen<int[]> frozen = new Frozen<>(() -> new int[] {1});
      frozen.content[0] = 2;
      return frozen;
    }, frozen -> frozen.content[0] == 2);
  }

  public static void forbiddenElementOlderThanFreeze() throws Exception {
    publish(() -> {
      Frozen<int[]> frozen = new Frozen<>(() -> new int[] {1});
      frozen.content[0] = 2;
      return frozen;
    }, frozen -> frozen.content[0] != 0);
  }

  public static void forbiddenFinalHashMap() throws Exception {
    publish(() -> new Frozen<>(() -> {
      Map<String, Mixed> map = new HashMap<>();
      map.put("one", new Mixed());
      map.put("two", new Mixed());
      return map;
    }), frozen -> frozen.content.size() == 2 && frozen.content.get("two").loose == 42);
  }

  public static void forbiddenFinalChain() throws Exception {
    publish(() -> new Frozen<>(() -> new Loose<>(Mixed::new)), frozen -> frozen.content.content.loose == 42);
  }

  public static void forbiddenIncompleteString() throws Exception {
    publish(() -> new String(new char[] {'a', 'b'}), "ab"::equals);
  }

  static Frozen<int[]> frozenArray() {
    return new Frozen<>(() -> {
      int[] array = new int[1];
      array[0] = 42;
      return array;
    });
  }

  static boolean isWholeOrAbsent(Object seen) {
    return seen == null || ((int[]) ((Frozen<?>) seen).content)[0] == 42;
  }

  public static void forbiddenFinalInCopiedArray() throws Exception {
    publish(() -> Arrays.copyOf(new Object[] {frozenArray()}, 2), copy -> isWholeOrAbsent(copy[0]));
  }

  static final class Holder implements Cloneable {
    Object held = frozenArray();

    Holder copy() {
      try {
        return (Holder) clone();
      } catch (CloneNotSupportedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  public static void forbiddenFinalInClone() throws Exception {
    publish(() -> new Holder().copy(), copy -> isWholeOrAbsent(copy.held));
  }

  public static void forbiddenWriteOutsideBuffer() throws Exception {
    publish(() -> ByteBuffer.allocate(16), buffer -> {
      try {
        buffer.putLong(0, -1);
      } catch (IndexOutOfBoundsException staleLimit) {
        return true;
      }
      return buffer.array()[0] == -1;
    });
  }

  public static void forbiddenDekkerOfFenceAndVolatile() throws Exception {
    pair(() -> {
      X.setOpaque(1);
      VarHandle.fullFence();
      r1 = Y.getOpaque();
    }, () -> {
      Y.setVolatile(1);
      r2 = X.getVolatile();
    });
    assert r1 + r2 != 0;
  }
}
