package store;

import java.util.List;

public class Till {
    public interface Bank {
        boolean charge(String card, int cents);
    }

    private final Bank bank;

    public Till(Bank bank) {
        this.bank = bank;
    }

    public int sell(String card, List<String> items) {
        int total = items.stream().mapToInt(Catalog::price).sum();
        if (!bank.charge(card, total)) {
            throw new IllegalStateException("the bank refused " + card);
        }
        return total;
    }

    public static int change(int paid, int due) {
        int change = paid - due;
        return change;
    }
}
