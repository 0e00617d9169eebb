/** Overdraft, corrected. The lock is held from the check to the withdrawal. */
public class OverdraftFixed {
  private int balance = 100;

  synchronized int balance() {
    return balance;
  }

  synchronized void withdraw(int amount) {
    balance -= amount;
  }

  synchronized void pay(int amount) {
    if (balance() >= amount) {
      withdraw(amount);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    OverdraftFixed account = new OverdraftFixed();
    Thread first = new Thread(() -> account.pay(70), "first");
    Thread second = new Thread(() -> account.pay(60), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert account.balance() >= 0 : "the balance is " + account.balance();
  }
}
