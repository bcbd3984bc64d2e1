package samovar.physics.heat;

import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.physics.BadInputException;
import samovar.reduce.Summary;

/** A summary, or else the refusal of a value that is out of its range, on its way to the driver. */
record Checked<S extends Summary<S>>(
        @Nullable S value, @Nullable String fault) implements Summary<Checked<S>> {
    static <S extends Summary<S>> Checked<S> of(Supplier<S> work) {
        try {
            return new Checked<>(work.get(), null);
        } catch (BadInputException e) {
            return new Checked<>(null, e.getMessage());
        }
    }

    @Override
    public Checked<S> merge(Checked<S> other) {
        if (value != null && other.value != null) {
            return new Checked<>(value.merge(other.value), null);
        }
        return new Checked<>(
                null,
                Stream.of(fault, other.fault)
                        .filter(Objects::nonNull)
                        .min(String::compareTo)
                        .orElseThrow());
    }

    S orRefuse() {
        if (value == null) {
            throw new BadInputException(String.valueOf(fault));
        }
        return value;
    }
}
