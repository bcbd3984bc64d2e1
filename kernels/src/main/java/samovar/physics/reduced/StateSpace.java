package samovar.physics.reduced;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * A linear system in its modes: dzₖ/dt = −λₖ zₖ + Σ Bₖₐ pₐ, and yᵢ = Σ Cₖᵢ zₖ. It is a thermal one, so no λ is negative.
 *
 * @param rates λ, in 1/s, the slowest first
 * @param inputs B, with a row for each mode
 * @param outputs C, with a row for each mode
 */
@SuppressWarnings("ArrayRecordComponent")
public record StateSpace(double[] rates, List<double[]> inputs, List<double[]> outputs) implements Serializable {
    public int order() {
        return rates.length;
    }

    /** The outputs at a time after an input has stepped from 0 to 1. No λ may be 0, and the time may be infinite. */
    public double[] stepResponses(int input, double time) {
        double[] state = new double[order()];
        Arrays.setAll(state, k -> -inputs.get(k)[input] * StrictMath.expm1(-rates[k] * time) / rates[k]);
        return Dense.mix(state, outputs, outputs.get(0).length);
    }

    /** The amplitude that an input of amplitude 1 and this angular frequency gives the temperature where it enters. */
    double ownAmplitude(int input, double frequency) {
        double real = 0;
        double imaginary = 0;
        for (int k = 0; k < rates.length; k++) {
            double share = inputs.get(k)[input] * inputs.get(k)[input] / (rates[k] * rates[k] + frequency * frequency);
            real += share * rates[k];
            imaginary += share * frequency;
        }
        return StrictMath.hypot(real, imaginary);
    }
}
