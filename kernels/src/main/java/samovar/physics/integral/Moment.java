package samovar.physics.integral;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;

/**
 * When a stage takes its terms. Loads, which are powers, sources and fluxes, are taken over a span of time, by rules
 * under which the stages of a step add up to the integral.
 *
 * @param time the instant at which all else is taken
 * @param last when the loads that end the span are read: at its end, or just before a jump there
 */
public record Moment(double time, double from, double to, double last, Rule rule) implements Serializable {
    /** What stands for a load over a span. */
    public enum Rule {
        /** Its mean. */
        MEAN,

        /** Its mean, and that of every other quantity too. */
        MEAN_OF_ALL,

        /** Its last value, held within what a straight line could reach: a spike there would overshoot. */
        END,

        /** What makes up the mean beside its last value, each for half of the span. */
        REST
    }

    public static Moment at(double time) {
        return new Moment(time, time, time, time, Rule.MEAN);
    }

    /** The averages from time 0 to an end. */
    public static Moment over(double end) {
        return new Moment(0, 0, end, end, Rule.MEAN_OF_ALL);
    }

    /** With each of its times moved. */
    public Moment moved(DoubleUnaryOperator clock) {
        return new Moment(
                clock.applyAsDouble(time),
                clock.applyAsDouble(from),
                clock.applyAsDouble(to),
                clock.applyAsDouble(last),
                rule);
    }

    /** That of the quantities that are no loads, such as conductivities and the temperatures of walls. */
    public Moment ofCoefficients() {
        return rule == Rule.MEAN_OF_ALL ? this : at(time);
    }

    /** Applies the rule, given the means over spans, which may have no length. */
    double[] take(BiFunction<Double, Double, double[]> mean) {
        if (rule == Rule.MEAN || rule == Rule.MEAN_OF_ALL) {
            return mean.apply(from, to);
        }
        double[] values = mean.apply(last, last);
        double middle = 0.5 * (from + to);
        double[] early = mean.apply(from, middle);
        double[] late = mean.apply(middle, to);
        for (int at = 0; at < values.length; at++) {
            double whole = 0.5 * (early[at] + late[at]);
            double reach = Math.abs(early[at]) + Math.abs(late[at]) - Math.abs(whole);
            values[at] = rule == Rule.REST
                    ? 2 * whole - values[at]
                    : Math.max(whole - reach, Math.min(values[at], whole + reach));
        }
        return values;
    }
}
