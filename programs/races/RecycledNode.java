import java.util.concurrent.atomic.AtomicReference;

/** A lock-free stack reuses its nodes, so a stale compare-and-set can succeed: the ABA problem. */
public class RecycledNode {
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
    Thread rival = new Thread(RecycledNode::pop, "rival");
    rival.start();
    Node reused = pop();
    pop();
    push(reused);
    rival.join();

    int size = 0;
    for (Node node = top.get(); node != null; node = node.next) {
      size++;
    }
    assert size == 2 : "the stack has " + size + " nodes";
  }
}
