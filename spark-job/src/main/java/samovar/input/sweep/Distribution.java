package samovar.input.sweep;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.TriangularDistribution;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.units.UnitOfMeasure;
import samovar.input.units.ValueWithUnit;

/** What one key of {@code sweep.random} is drawn from. Its values are in the unit of its first parameter, if that has one. */
final class Distribution {
    static final String KIND = "distribution";

    private static final RealDistribution GAUSS = new NormalDistribution(null, 0, 1);

    /** Bounds must leave this much of a normal distribution, or its quantiles would lose their digits. */
    private static final double LEAST_SHARE = 1e-6;

    private enum Kind {
        UNIFORM("min", "max"),
        LOG_UNIFORM("min", "max"),
        TRIANGULAR("min", "mode", "max"),
        NORMAL("mean", "deviation", "min", "max"),
        LOG_NORMAL("mean", "deviation", "min", "max");

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<String> keys;

        Kind(String... keys) {
            this.keys = List.of(keys);
        }

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Group given;
    private final Optional<UnitOfMeasure> unit;
    private final boolean isLogarithmic;
    private final DoubleUnaryOperator quantile;

    Distribution(Setting setting) {
        String accepted = "a distribution, such as { distribution = normal, mean = 15, deviation = 1 }";
        Setting name = Group.members(setting, accepted).get(KIND);
        if (name == null) {
            throw setting.refusal(accepted);
        }
        Kind kind = name.choice(List.of(Kind.values()), Kind::label);
        given = new Group(
                setting, Stream.concat(Stream.of(KIND), kind.keys.stream()).toList());
        unit = given.find(kind.keys.get(0))
                .flatMap(first -> ValueWithUnit.parse(first.text()))
                .map(ValueWithUnit::unit);
        isLogarithmic = kind == Kind.LOG_UNIFORM || kind == Kind.LOG_NORMAL;
        quantile = switch (kind) {
            case UNIFORM, LOG_UNIFORM -> uniform();
            case TRIANGULAR -> triangular();
            case NORMAL, LOG_NORMAL -> normal();
        };
    }

    /** The value that such a share of all lies below, as an override would have it. */
    String at(double share) {
        double value = quantile.applyAsDouble(share);
        value = isLogarithmic ? StrictMath.exp(value) : value;
        if (!Double.isFinite(value)) {
            throw given.setting().refusal("a distribution whose values are finite");
        }
        return GridFactors.text(new BigDecimal(value, GridFactors.DIGITS), unit);
    }

    private DoubleUnaryOperator uniform() {
        double low = place("min");
        double high = above(low);
        return share -> low + share * (high - low);
    }

    private DoubleUnaryOperator triangular() {
        double low = place("min");
        double high = above(low);
        double mode = setting("mode").number(value -> low <= value && value <= high, "a number from min to max");
        return new TriangularDistribution(null, low, mode, high)::inverseCumulativeProbability;
    }

    /** The mean and the deviation are those of the value itself, before any bound. */
    private DoubleUnaryOperator normal() {
        double deviation = GridFactors.inUnit(
                        given.require("deviation", "the standard deviation"), unit, UnitOfMeasure::ofDifferences)
                .positive();
        double variation = isLogarithmic ? deviation / setting("mean").positive() : 0;
        double width = isLogarithmic ? Math.sqrt(StrictMath.log1p(variation * variation)) : deviation;
        double centre = place("mean") - (isLogarithmic ? 0.5 * width * width : 0);
        double low = given.has("min") ? place("min") : Double.NEGATIVE_INFINITY;
        double high = given.has("max") ? above(low) : Double.POSITIVE_INFINITY;
        double from = GAUSS.cumulativeProbability((low - centre) / width);
        double to = GAUSS.cumulativeProbability((high - centre) / width);
        if (!(to - from >= LEAST_SHARE)) {
            throw given.setting().refusal("a distribution with at least a millionth of its values between min and max");
        }
        return share -> Math.max(
                low, Math.min(high, centre + width * GAUSS.inverseCumulativeProbability(from + share * (to - from))));
    }

    private double above(double low) {
        double high = place("max");
        if (high <= low) {
            throw given.require("max", "a number").refusal("above min");
        }
        return high;
    }

    /** A parameter, or its logarithm. */
    private double place(String key) {
        return isLogarithmic
                ? StrictMath.log(setting(key).positive())
                : setting(key).number(any -> true, "a number");
    }

    private Setting setting(String key) {
        return GridFactors.inUnit(given.require(key, "a number"), unit, same -> same);
    }
}
