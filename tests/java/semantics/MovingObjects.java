import static support.Output.show;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** Identity hashes, monitors, old-to-young pointers and stack roots all survive collections. */
public class MovingObjects {
  static volatile Object sink;

  static class Node implements Cloneable {
    byte tag;
    Node next;
    long value;
    Object young;

    Node(long value, Node next) {
      this.value = value;
      this.next = next;
    }

    Node twin() throws CloneNotSupportedException {
      return (Node) clone();
    }
  }

  static int churn(int megabytes) {
    for (int i = 0; i < megabytes * 256; i++) {
      sink = new byte[4096];
    }
    return megabytes;
  }

  static long sum(Node n) {
    long s = 0;
    for (; n != null; n = n.next) {
      s += n.value;
    }
    return s;
  }

  static String join(Node a, long b, Node c, int d, double e, Node f) {
    return a.value + " " + b + " " + c.value + " " + d + " " + e + " " + f.value;
  }

  static long deep(int depth) {
    {
      long disguised = 0x7f0000001008L + depth;
      sink = disguised;
    }
    Node mine = new Node(depth, null);
    if (depth == 0) {
      churn(20);
      System.gc();
      return 0;
    }
    return deep(depth - 1) + mine.value;
  }

  public static void main(String[] args) throws Exception {
    Object[] things = new Object[3000];
    int[] hashes = new int[things.length];
    Map<Object, Integer> index = new IdentityHashMap<>();
    for (int i = 0; i < things.length; i++) {
      things[i] =
          switch (i % 5) {
            case 0 -> new Object();
            case 1 -> new byte[i % 17];
            case 2 -> new Node(i, null);
            case 3 -> "s" + i;
            default -> new long[i == 4 ? 300_000 : 1];
          };
      if (i % 2 == 0) {
        hashes[i] = System.identityHashCode(things[i]);
      } else {
        synchronized (things[i]) {
          hashes[i] = System.identityHashCode(things[i]);
        }
      }
      index.put(things[i], i);
    }
    String interned = new StringBuilder("pl").append("over").toString().intern();
    int classHash = Node.class.hashCode();
    for (int round = 0; round < 3; round++) {
      churn(20);
      if (round > 0) {
        System.gc();
      }
      int stable = 0;
      for (int i = 0; i < things.length; i++) {
        if (System.identityHashCode(things[i]) == hashes[i] && index.get(things[i]) == i) {
          stable++;
        }
      }
      show("stable hashes, round " + round, stable);
    }
    show(
        "class hash, null hash, interning",
        (classHash == Node.class.hashCode()) + " " + System.identityHashCode(null) + " " + (interned == "plover"));

    Node lock = new Node(1, null);
    FutureTask<Long> waiter =
        new FutureTask<>(
            () -> {
              synchronized (lock) {
                lock.tag = 1;
                lock.notify();
                while (lock.next == null) {
                  lock.wait();
                }
                return sum(lock);
              }
            });
    synchronized (lock) {
      new Thread(waiter).start();
      while (lock.tag == 0) {
        lock.wait();
      }
      int hash = lock.hashCode();
      churn(20);
      System.gc();
      show(
          "held monitor moves",
          Thread.holdsLock(lock)
              + " "
              + (hash == lock.hashCode())
              + ", clone unlocked "
              + !Thread.holdsLock(lock.twin()));
      lock.next = new Node(2, null);
      lock.notify();
    }
    show("waiter wakes on it", waiter.get());

    Node[] old = new Node[2000], copied = new Node[2000], filled = new Node[2000];
    for (int i = 0; i < old.length; i++) {
      old[i] = new Node(i, null);
    }
    var atomic = new java.util.concurrent.atomic.AtomicReferenceArray<Node>(2000);
    System.gc();
    for (int i = 0; i < old.length; i++) {
      old[i].next = new Node(1, null);
      filled[i] = new Node(2, null);
      System.arraycopy(new Node[] {new Node(3, null)}, 0, copied, i, 1);
      atomic.compareAndSet(i, null, new Node(4, null));
      if (i % 100 == 0) {
        churn(2);
      }
    }
    churn(40);
    long[] totals = new long[4];
    for (int i = 0; i < old.length; i++) {
      totals[0] += sum(old[i]);
      totals[1] += sum(filled[i]);
      totals[2] += sum(copied[i]);
      totals[3] += sum(atomic.get(i));
    }
    show("young objects held by old ones", Arrays.toString(totals));
    show(
        "operands in flight",
        join(new Node(1, null), -1L, new Node(churn(20), null), churn(20), 0.5, new Node(3, null)));
    show("roots in deep frames", deep(800));
    Node chain = null;
    for (int i = 0; i < 200_000; i++) {
      chain = new Node(i, chain);
    }
    System.gc();
    show("long chain", sum(chain));
  }
}
