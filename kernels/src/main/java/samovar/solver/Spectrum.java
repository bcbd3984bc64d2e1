package samovar.solver;

import java.io.Serializable;
import java.util.List;
import samovar.solver.ConjugateGradients.Scalars;

/**
 * The extreme eigenvalues of M⁻¹A, as conjugate gradients saw them. Both lie inside the true range.
 *
 * @param iterations of conjugate gradients, in all
 */
public record Spectrum(double min, double max, int iterations) implements Serializable {
    /**
     * Those of the Lanczos matrix, whose diagonal is 1/α_k + β_k/α_(k−1) and whose off-diagonal is √β_k/α_(k−1).
     *
     * @param bound above every eigenvalue
     */
    static Spectrum of(List<Scalars> history, double bound) {
        return new Spectrum(eigenvalue(history, 1, bound), eigenvalue(history, history.size(), bound), history.size());
    }

    Spectrum widen(Spectrum other) {
        return new Spectrum(Math.min(min, other.min), Math.max(max, other.max), iterations + other.iterations);
    }

    /** The nth smallest, by bisection on the bits, which order positive doubles. */
    private static double eigenvalue(List<Scalars> history, int nth, double bound) {
        long lo = 0;
        long hi = Double.doubleToLongBits(bound);
        while (hi - lo > 1) {
            long middle = (lo + hi) >>> 1;
            if (countBelow(history, Double.longBitsToDouble(middle)) >= nth) {
                hi = middle;
            } else {
                lo = middle;
            }
        }
        return Double.longBitsToDouble(hi);
    }

    /** Sturm's count: the negative pivots of the matrix less x. */
    private static int countBelow(List<Scalars> history, double x) {
        int count = 0;
        double pivot = 1;
        double lastInverse = 0;
        for (Scalars scalars : history) {
            double inverse = 1 / scalars.alpha();
            double link = scalars.beta() * lastInverse;
            pivot = inverse + link - x - link * (lastInverse / pivot);
            count += pivot < 0 ? 1 : 0;
            lastInverse = inverse;
        }
        return count;
    }
}
