package samovar.physics.reduced;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Resistances, in K/W, and capacitances, in J/K, in pairs. In Foster's form the pairs are each in parallel, and in series
 * with one another. In Cauer's they are a ladder from the heated end: a capacitance to ground, then a resistance on.
 */
@SuppressWarnings("ArrayRecordComponent")
public record RcNetwork(double[] resistances, double[] capacitances) implements Serializable {
    /** A continued fraction loses a few digits at every rung. */
    private static final MathContext WIDE = new MathContext(300);

    public int size() {
        return resistances.length;
    }

    /** Of a Foster network: its rise in K at a time after one watt is switched on. */
    public double impedance(double time) {
        return IntStream.range(0, size())
                .mapToDouble(n -> -resistances[n] * StrictMath.expm1(-time / (resistances[n] * capacitances[n])))
                .sum();
    }

    /** The Foster network of all the modes that an input heats and is warmed by. */
    static RcNetwork foster(StateSpace model, int input) {
        int[] felt = IntStream.range(0, model.order())
                .map(k -> model.order() - 1 - k)
                .filter(k -> model.inputs().get(k)[input] != 0)
                .toArray();
        double[] capacitances = Arrays.stream(felt)
                .mapToDouble(k -> model.inputs().get(k)[input])
                .map(b -> 1 / (b * b))
                .toArray();
        double[] resistances = new double[felt.length];
        Arrays.setAll(resistances, n -> 1 / (capacitances[n] * model.rates()[felt[n]]));
        return new RcNetwork(resistances, capacitances);
    }

    /** The largest share by which another Foster network's impedance differs from this one's at some times. */
    double distanceTo(RcNetwork other, double[] times) {
        return Arrays.stream(times)
                .map(time -> Math.abs(other.impedance(time) / impedance(time) - 1))
                .max()
                .orElseThrow();
    }

    /**
     * A Foster network of few pairs that is within a share of this one at some rising times. It is this one's projection
     * onto its own responses at real frequencies, so its values are positive, and its total resistance is the same.
     */
    RcNetwork shortened(double[] times, double tolerance) {
        for (int pairs = 1; pairs < size(); pairs++) {
            RcNetwork fit = projected(pairs, 1 / times[times.length - 1], 1 / times[0]);
            if (distanceTo(fit, times) <= tolerance) {
                return fit;
            }
        }
        return this;
    }

    /** The Cauer ladder with the impedance of this Foster network: 1/Z = s C₁ + 1 / (R₁ + 1 / (s C₂ + ...)). */
    public RcNetwork cauer() {
        // Z = top / bottom, with the powers of s rising.
        BigDecimal[] top = {};
        BigDecimal[] bottom = {BigDecimal.ONE};
        for (int n = 0; n < size(); n++) {
            BigDecimal resistance = new BigDecimal(resistances[n]);
            BigDecimal time = resistance.multiply(new BigDecimal(capacitances[n]));
            top = plus(plus(top, time, top, 1, n + 1), resistance, bottom, 0, n + 1);
            bottom = plus(bottom, time, bottom, 1, n + 2);
        }
        RcNetwork ladder = new RcNetwork(new double[size()], new double[size()]);
        for (int n = 0; n < size(); n++) {
            int degree = size() - n;
            BigDecimal capacitance = bottom[degree].divide(top[degree - 1], WIDE);
            bottom = plus(bottom, capacitance.negate(), top, 1, degree);
            BigDecimal resistance = top[degree - 1].divide(bottom[degree - 1], WIDE);
            top = plus(top, resistance.negate(), bottom, 0, degree - 1);
            ladder.capacitances[n] = capacitance.doubleValue();
            ladder.resistances[n] = resistance.doubleValue();
        }
        return ladder;
    }

    /** The first coefficients of a + factor · sᵖᵒʷᵉʳ · b. */
    private static BigDecimal[] plus(BigDecimal[] a, BigDecimal factor, BigDecimal[] b, int power, int length) {
        BigDecimal[] sum = Arrays.copyOf(a, length);
        Arrays.fill(sum, Math.min(a.length, length), length, BigDecimal.ZERO);
        for (int n = 0; n < b.length && n + power < length; n++) {
            sum[n + power] = sum[n + power].add(factor.multiply(b[n]), WIDE);
        }
        return sum;
    }

    private RcNetwork projected(int pairs, double lowest, double highest) {
        Projection projection = new Projection(0);
        List<double[]> fields = new ArrayList<>();
        for (int n = 0; n < pairs; n++) {
            double s = n == 0 ? 0 : lowest * StrictMath.pow(highest / lowest, (n + 0.5) / pairs);
            double[] field = each(k -> 1 / (1 / resistances[k] + s * capacitances[k]));
            fields.add(field);
            Projection.Column column = new Projection.Column(
                    Dense.times(fields, each(k -> field[k] / resistances[k])),
                    Dense.times(fields, each(k -> field[k] * capacitances[k])),
                    new double[] {Arrays.stream(field).sum()},
                    new double[0]);
            if (projection.novelty(column) > 0) {
                projection.add(column);
            } else {
                fields.remove(fields.size() - 1);
            }
        }
        return foster(projection.modes().system(), 0);
    }

    private double[] each(IntToDoubleFunction ofPair) {
        return IntStream.range(0, size()).mapToDouble(ofPair).toArray();
    }
}
