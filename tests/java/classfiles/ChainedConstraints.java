import static support.Output.attempt;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import support.Assembly;
import support.Namespace;

/** Loading constraints pass from loader to loader, in whatever order the links are made and the type is loaded. */
public class ChainedConstraints {
  static final String OBJECT = "java/lang/Object";
  static final int LOADERS = 6;

  /** Each loader has its own Value, and for every loader a class that passes one to it. */
  static List<Namespace> peers() {
    List<Namespace> peers = new ArrayList<>();
    ClassLoader exchange = new ClassLoader() {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        return peers.get(Integer.parseInt(name.substring("Taker".length()))).loadClass(name);
      }
    };
    for (int own = 0; own < LOADERS; own++) {
      Namespace peer = new Namespace(exchange, Assembly.aClass("Value", OBJECT),
          Assembly.aClass("Taker" + own, OBJECT).method("static take(LValue;)V", "return"));
      for (int to = 0; to < LOADERS; to++) {
        peer.add(null, Assembly.aClass("Giver" + to, OBJECT)
            .run("aconst_null, invokestatic Taker" + to + " take (LValue;)V, ldc linked, areturn"));
      }
      peers.add(peer);
    }
    return peers;
  }

  public static void main(String[] args) {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      List<Namespace> peers = peers();
      for (int step = 0; step < 10; step++) {
        int from = random.nextInt(LOADERS);
        int to = random.nextInt(LOADERS);
        if (random.nextInt(10) < step) {
          attempt(from + " loads", () -> peers.get(from).loadClass("Value"));
        } else {
          attempt(from + " to " + to, () -> peers.get(from).run("Giver" + to));
        }
      }
    }
  }
}
