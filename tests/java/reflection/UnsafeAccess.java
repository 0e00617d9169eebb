// gc-stress-1: on
// javac-flags: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// java-flags: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;

/** Unsafe on fields, statics, arrays and native memory. */
public class UnsafeAccess {
  static Object shared;
  static short small = 3;
  Object field = "constructed";

  interface Abstract {}

  public static void main(String[] args) throws Exception {
    Unsafe unsafe = Unsafe.getUnsafe();

    UnsafeAccess blank = (UnsafeAccess) unsafe.allocateInstance(UnsafeAccess.class);
    System.out.println(blank.field);
    for (Class<?> type : new Class<?>[] {Abstract.class, int[].class, int.class, Class.class}) {
      try {
        unsafe.allocateInstance(type);
      } catch (Exception e) {
        System.out.println(e);
      }
    }

    // Young objects that only an old object and a static refer to must survive partial collections.
    Field sharedField = UnsafeAccess.class.getDeclaredField("shared");
    System.gc();
    long offset = unsafe.objectFieldOffset(UnsafeAccess.class.getDeclaredField("field"));
    System.out.println(unsafe.compareAndSetReference(blank, offset, null, new StringBuilder("in a field")));
    System.out.println(unsafe.compareAndSetReference(blank, offset, null, "again"));
    unsafe.putReference(unsafe.staticFieldBase(sharedField), unsafe.staticFieldOffset(sharedField),
        new StringBuilder("in a static"));
    for (int i = 0; i < 1000; i++) Arrays.fill(new byte[100_000], 0, 1, (byte) 1);
    System.out.println(blank.field + ", " + shared);

    Field smallField = UnsafeAccess.class.getDeclaredField("small");
    unsafe.putShort(unsafe.staticFieldBase(smallField), unsafe.staticFieldOffset(smallField), (short) -4);
    boolean swappedSmall = unsafe.compareAndSetShort(unsafe.staticFieldBase(smallField),
        unsafe.staticFieldOffset(smallField), (short) -4, (short) 5);
    System.out.println(swappedSmall + " " + small);

    long memory = unsafe.reallocateMemory(unsafe.allocateMemory(4), 16);
    unsafe.setMemory(memory, 16, (byte) 9);
    unsafe.putLong(memory + 3, 0x0102030405060708L);
    byte[] bytes = new byte[16];
    unsafe.copyMemory(null, memory, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 16);
    unsafe.freeMemory(memory);
    long first = Unsafe.ARRAY_BYTE_BASE_OFFSET;
    System.out.println(Arrays.toString(bytes) + " " + unsafe.getBoolean(bytes, first));

    int[] swapped = new int[4];
    ByteBuffer.allocateDirect(16).put(bytes).flip().order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(swapped);
    System.out.println(Arrays.toString(swapped));

    LockSupport.parkUntil(Long.MIN_VALUE);
    LockSupport.parkUntil(System.currentTimeMillis() + 5);
    unsafe.park(false, -1);
    unsafe.unpark(Thread.currentThread());
    unsafe.park(true, Long.MAX_VALUE);
    System.out.println("awake");
  }
}
