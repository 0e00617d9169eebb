// gc-stress-1: on
import static support.Output.show;

import support.Garbage;

/** Slots that hold a reference at one moment and a number at another, with collections at both. */
public class ReferenceMaps {
  static class Early {
    Early(int ignored) {
      Garbage.collect(0);
    }
  }

  static class Late extends Early {
    final String text;

    Late(String text) {
      super(Garbage.collect(1));
      this.text = text;
    }
  }

  static class CollectsWhenInitialized {
    static String text = fresh(Garbage.collect(7));
  }

  static class CollectsWhenCalled {
    static {
      Garbage.collect(0);
    }

    static String join(String a, long b, String c) {
      return a + b + c;
    }
  }

  static class CollectsWhenStored {
    static Object field = Garbage.collect(0);
  }

  static String fresh(int n) {
    Garbage.leaveGap();
    return Integer.toString(n);
  }

  static void reusedSlots(int n) {
    if (n % 2 == 0) {
      String text = fresh(n);
      show("reference", Garbage.collect(0), text);
    } else {
      long number = 0x1000L * n;
      show("number", Garbage.collect(0), number);
    }
    Garbage.collect(0);
    String later = fresh(-n);
    show("afterwards", Garbage.collect(0), later);
  }

  /** Each string is live only around the loop's back edge. */
  static void carriedAroundLoop() {
    String previous = fresh(-1);
    for (int i = 0; i < 3; i++) {
      show("previous", previous);
      Garbage.collect(0);
      previous = fresh(i);
      Garbage.collect(0);
    }
  }

  static String inEveryFrame(int depth) {
    String mine = fresh(depth);
    return depth == 0 ? fresh(Garbage.collect(0)) : fresh(depth % 7).concat(inEveryFrame(depth - 1)).concat(mine);
  }

  public static void main(String[] args) {
    for (int n = 0; n < 4; n++) {
      reusedSlots(n);
    }
    carriedAroundLoop();
    show("deep", inEveryFrame(500).hashCode());
    show("under construction", new Late(fresh(5)).text);
    show("initialiser under a load", fresh(6), CollectsWhenInitialized.text, fresh(8));
    show("initialiser under a call", CollectsWhenCalled.join(fresh(1), 2, fresh(3)));
    CollectsWhenStored.field = fresh(9);
    show("initialiser under a store", CollectsWhenStored.field);
  }
}
