package samovar.physics.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The resistance between any two materials, given by their places in {@link HeatModel#materials}. */
public final class ContactResistances {
    private final Map<Integer, Double> byPair = new HashMap<>();

    public ContactResistances(List<Contact> contacts) {
        contacts.forEach(one -> byPair.put(pair(one.first(), one.second()), 1 / Math.abs(one.conductance())));
    }

    /** In m² K/W; 0 where no contact is given. */
    public double between(int first, int second) {
        return first == second || byPair.isEmpty() ? 0 : byPair.getOrDefault(pair(first, second), 0.0);
    }

    private static int pair(int first, int second) {
        return Math.min(first, second) << Short.SIZE | Math.max(first, second);
    }
}
