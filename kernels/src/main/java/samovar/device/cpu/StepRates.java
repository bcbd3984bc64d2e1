package samovar.device.cpu;

import java.util.function.IntToDoubleFunction;
import samovar.device.StepRule;
import samovar.reduce.StepLimit;

/** Finds the cell with the shortest step. */
final class StepRates {
    private StepRates() {}

    static StepLimit shortest(StepRule rule) {
        IntToDoubleFunction rates = rates(rule);
        double fastest = 0;
        int place = 0;
        for (int at = 0, cells = rule.box().length(); at < cells; at++) {
            double rate = rates.applyAsDouble(at);
            if (Double.isNaN(rate)) {
                return rule.limit(rate, at);
            }
            // Two rates may round to one step, and then they tie.
            if (rate > fastest && rule.safety() / rate < rule.safety() / fastest) {
                fastest = rate;
                place = at;
            }
        }
        return rule.limit(fastest, place);
    }

    private static IntToDoubleFunction rates(StepRule rule) {
        double[][] t = rule.terms().toArray(double[][]::new);
        return switch (rule.limiter()) {
            case SOUND -> at -> Math.sqrt(Math.fma(t[1][at], t[1][at], 2 * t[2][at] / t[3][at])) / t[0][at];
            case XVEL, YVEL, ZVEL -> at -> Math.max(Math.abs(t[1][at]), Math.abs(t[2][at])) / t[0][at];
            case DIV -> at -> compression(t, at);
            case OUTFLOW, DIFFUSION -> at -> t[1][at] > 0 ? t[1][at] / t[0][at] : 0;
            case ACCURACY -> at -> Math.sqrt(Math.abs(t[0][at]));
        };
    }

    private static double compression(double[][] t, int at) {
        double sum = 0;
        for (int n = 0; n < t.length; n += 3) {
            sum += (t[n + 1][at] - t[n + 2][at]) / t[n][at];
        }
        return sum;
    }
}
