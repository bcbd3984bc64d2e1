package samovar.reduce;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** Items from every chunk, in no particular order. */
public record Gathered<T extends Serializable>(List<T> items) implements Summary<Gathered<T>> {
    public static <T extends Serializable> Gathered<T> of(T item) {
        return new Gathered<>(List.of(item));
    }

    @Override
    public Gathered<T> merge(Gathered<T> other) {
        return new Gathered<>(
                Stream.concat(items.stream(), other.items.stream()).toList());
    }
}
