package samovar.physics.equation;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/** Sums and largest values, each under a name and an index. Only the entries that were used take room. */
public final class Reductions implements Summary<Reductions> {
    private static final long serialVersionUID = 1;

    private record Key(Enum<?> name, int index) implements Serializable {}

    private final HashMap<Key, ExactSum> sums = new HashMap<>();
    private final HashMap<Key, Extreme> maxima = new HashMap<>();

    /** Has each of some items, several at once, add to the reductions of its thread, and merges those. */
    public static <T> Reductions over(List<T> items, BiConsumer<T, Reductions> work) {
        return items.parallelStream()
                .collect(Reductions::new, (found, item) -> work.accept(item, found), Reductions::include);
    }

    /** The sum to add to. */
    public ExactSum sum(Enum<?> name, int index) {
        return sums.computeIfAbsent(new Key(name, index), key -> new ExactSum());
    }

    public void add(Enum<?> name, int index, ExactSum more) {
        sums.merge(new Key(name, index), more, ExactSum::merge);
    }

    public double total(Enum<?> name, int index) {
        ExactSum sum = sums.get(new Key(name, index));
        return sum == null ? 0 : sum.value();
    }

    public void raise(Enum<?> name, int index, Extreme value) {
        maxima.merge(new Key(name, index), value, Extreme::merge);
    }

    public Optional<Extreme> maximum(Enum<?> name, int index) {
        return Optional.ofNullable(maxima.get(new Key(name, index)));
    }

    @Override
    public Reductions merge(Reductions other) {
        Reductions both = new Reductions();
        both.include(this);
        both.include(other);
        return both;
    }

    private void include(Reductions other) {
        other.sums.forEach((key, sum) -> add(key.name, key.index, sum));
        other.maxima.forEach((key, value) -> raise(key.name, key.index, value));
    }
}
