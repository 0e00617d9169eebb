import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;

/** Two threads whose hot code is optimised again and again. The order of their steps shows the schedule. */
public final class Reoptimised {
    record Point(int x, String name) {}

    static class Meter {
        int read(int x) {
            return x % 1000 == 0 ? 1 / (x - x) : x;
        }
    }

    static final class LateMeter extends Meter {
        @Override
        int read(int x) {
            return -x;
        }
    }

    private static final AtomicReference<String> LAST = new AtomicReference<>("");
    private static long trail;

    private Reoptimised() {}

    private static void work(int id) throws Throwable {
        List<IntUnaryOperator> steps = List.of(x -> x + id, x -> Math.abs(x - 9), x -> x >> 1);
        MethodHandle length =
                MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class));
        Meter meter = new Meter();
        for (int i = 0; i < 60_000; i++) {
            if (i == 40_000 && id == 1) {
                meter = (Meter) Class.forName("Reoptimised$LateMeter").getDeclaredConstructor().newInstance();
            }
            int value = steps.get(i < 20_000 ? i % 2 : 2).applyAsInt(i);
            value += new Point(i, "p").hashCode() + (int) length.invokeExact(LAST.getAndSet("#" + i));
            try {
                value += meter.read(i);
            } catch (ArithmeticException expected) {
                value = 0;
            }
            trail = trail * 31 + value + id;
        }
    }

    public static void main(String[] args) throws Throwable {
        Thread other = new Thread(() -> {
            try {
                work(2);
            } catch (Throwable error) {
                throw new AssertionError(error);
            }
        });
        other.start();
        work(1);
        other.join();
        System.out.println(trail + " " + System.nanoTime());
    }
}
