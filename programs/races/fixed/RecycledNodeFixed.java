import java.util.concurrent.atomic.AtomicReference;

/** RecycledNode, corrected. Each push makes a new node, so an unchanged top means an unchanged stack. */
public class RecycledNodeFixed {
  static class Node {
    volatile Node next;
  }

  private static final AtomicReference<Node> top = new AtomicReference<>();

  private static void push(Node node) {
    do {
      node.next = top.get();
    } while (!top.compareAndSet(node.next, node));
  }

  private static Node pop() {
    Node node;
    do {
      node = top.get();
    } while (!top.compareAndSet(node, node.next));
    return node;
  }

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < 4; i++) {
      push(new Node());
    }
    Thread rival = new Thread(RecycledNodeFixed::pop, "rival");
    rival.start();
    pop();
    pop();
    push(new Node());
    rival.join();

    int size = 0;
    for (Node node = top.get(); node != null; node = node.next) {
      size++;
    }
    assert size == 2 : "the stack has " + size + " nodes";
  }
}
