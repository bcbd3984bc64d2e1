package samovar.physics.equation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.physics.model.Product;
import samovar.physics.model.Quantity;

/**
 * A quantity as a factor of T alone, which the device can take, times the rest.
 *
 * @param ofTemperature null if it does not depend on T, or cannot be taken apart: the rest is then all of it
 */
record Separated(Quantity rest, @Nullable Quantity ofTemperature) {
    static Separated of(Quantity quantity) {
        Quantity law = quantity.factors().stream()
                .filter(Separated::isOfTemperatureAlone)
                .findFirst()
                .orElse(null);
        if (law == null) {
            return new Separated(quantity, null);
        }
        List<Quantity> rest = quantity.factors().stream()
                .filter(factor -> !isOfTemperatureAlone(factor))
                .toList();
        return new Separated(Product.of(rest, quantity.origin()), law);
    }

    /** The same for each of a sum's terms, if that is what it takes. */
    static List<Separated> terms(Quantity quantity) {
        Separated whole = of(quantity);
        return whole.isOnHost()
                ? quantity.summands().stream().map(Separated::of).toList()
                : List.of(whole);
    }

    /** Whether the host has to read the temperatures. */
    boolean isOnHost() {
        return rest.dependsOn(Quantity.Variable.TEMPERATURE);
    }

    private static boolean isOfTemperatureAlone(Quantity quantity) {
        return quantity.dependsOn(Quantity.Variable.TEMPERATURE)
                && !quantity.dependsOn(Quantity.Variable.SPACE)
                && !quantity.dependsOn(Quantity.Variable.TIME);
    }
}
