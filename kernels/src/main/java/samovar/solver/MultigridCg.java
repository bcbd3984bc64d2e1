package samovar.solver;

import java.io.Serializable;
import java.util.List;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.chunk.Letter;
import samovar.device.Field;
import samovar.device.Products;
import samovar.reduce.ExactSum;
import samovar.reduce.Gathered;
import samovar.reduce.StepLimit;
import samovar.reduce.Summary;

/**
 * Conjugate gradients preconditioned by one multigrid cycle, z = M r, in the form of Chronopoulos and Gear: both inner
 * products are taken before the halo exchange and travel with it, so an iteration is one job with one shuffle.
 *
 * <p>The cycle works in single precision on σ r, with σ = 1/rms of the latest residual known. Conjugate gradients
 * ignore the scale of z, so σ is never undone.
 */
final class MultigridCg implements Solve {
    private static final long serialVersionUID = 1;

    /** If one iteration cuts the residual by more than this, σ r has sunk too near the cycle's bias. */
    private static final double STEEPEST_FALL = 1e-5;

    private final Multigrid multigrid;
    private final Field b;
    private final Convergence convergence;
    private Recurrence recurrence = Recurrence.START;
    private Gathered<Multigrid.Part> bottom = new Gathered<>(List.of());
    private StepLimit stepLimit = StepLimit.NONE;
    private double sigma;

    MultigridCg(SolverSettings settings, Multigrid multigrid, Field b) {
        this.multigrid = multigrid;
        this.b = b;
        this.convergence = new Convergence(settings);
    }

    @Override
    public void proceed(Chunks chunks) {
        double before = convergence.norm();
        Round round = convergence.hasStarted() ? iterate(chunks) : start(chunks, b);
        bottom = round.bottom;
        stepLimit = round.stepLimit;
        convergence.record(round.squaredNorm.value());
        if (!isDone() && (convergence.iterations() == 0 || convergence.norm() < STEEPEST_FALL * before)) {
            sigma = inverseRms(chunks);
            bottom = descend(chunks, sigma);
        }
    }

    /** r = b − A u. */
    private static Round start(Chunks chunks, Field b) {
        return chunks.apply(chunk -> new Round(
                chunk.workspace().residual(b), new Gathered<>(List.of()), chunk.stepLimit(), Recurrence.START));
    }

    /** The first half of z = M r. */
    private static Gathered<Multigrid.Part> descend(Chunks chunks, double sigma) {
        return chunks.apply(chunk -> {
            chunk.workspace().descend(sigma);
            return Gathered.of(Multigrid.Part.of(chunk));
        });
    }

    private Round iterate(Chunks chunks) {
        Multigrid.Part correction = multigrid.solveBottom(bottom);
        Recurrence last = recurrence;
        double lastSigma = sigma;
        double nextSigma = inverseRms(chunks);
        double scale = multigrid.scale();
        Round round = chunks.exchange(
                chunk -> {
                    // The second half of z = M r;  γ = r·z;  δ = z·A z
                    Products products = Multigrid.ascend(chunk, correction);
                    List<Letter> letters = Halo.strips(chunk, Field.Z);
                    letters.add(Letter.toAll(products));
                    return letters;
                },
                (chunk, letters) -> {
                    Halo.fill(chunk, Field.Z, letters);
                    Products all = Letter.sum(chunk, letters, Products.class);
                    Recurrence next = last.next(
                            all.gamma().value() / lastSigma, all.delta().value() / scale);
                    // p = z + β p;  u += α p;  r −= α A p;  the first half of the next z = M r
                    return Round.of(
                            chunk, chunk.workspace().advanceAndDescend(next.alpha(), next.beta, nextSigma), next);
                });
        recurrence = round.recurrence;
        sigma = nextSigma;
        if (!(recurrence.gamma > 0 && recurrence.pi > 0)) {
            throw convergence.failure("conjugate gradients broke down, as they can where conductance exceeds"
                    + " heat capacity over the time step by 1e14,");
        }
        return round;
    }

    private double inverseRms(Chunks chunks) {
        return Math.sqrt(
                        (double) chunks.decomposition().layout().shape().cells().product())
                / convergence.norm();
    }

    @Override
    public boolean isDone() {
        return convergence.isReached();
    }

    @Override
    public int iterations() {
        return convergence.iterations();
    }

    @Override
    public double relativeResidual() {
        return convergence.relative();
    }

    @Override
    public StepLimit stepLimit() {
        return stepLimit;
    }

    /** The scalars of an iteration: γ = r·z, π = p·A p, and the β that made p. */
    private record Recurrence(double gamma, double pi, double beta) implements Serializable {
        static final Recurrence START = new Recurrence(Double.POSITIVE_INFINITY, 0, 0);

        Recurrence next(double nextGamma, double delta) {
            double nextBeta = nextGamma / gamma;
            double nextPi = delta - nextBeta * nextBeta * pi;
            // Across a contrast of 1e6 the difference can lose every digit of δ. Then begin again from p = z.
            return nextPi > 0 ? new Recurrence(nextGamma, nextPi, nextBeta) : new Recurrence(nextGamma, delta, 0);
        }

        double alpha() {
            return gamma / pi;
        }
    }

    /** What an iteration returns to the driver. Every chunk works out the same recurrence. */
    private record Round(
            ExactSum squaredNorm, Gathered<Multigrid.Part> bottom, StepLimit stepLimit, Recurrence recurrence)
            implements Summary<Round> {
        static Round of(Chunk chunk, ExactSum squaredNorm, Recurrence recurrence) {
            return new Round(squaredNorm, Gathered.of(Multigrid.Part.of(chunk)), chunk.stepLimit(), recurrence);
        }

        @Override
        public Round merge(Round other) {
            return new Round(
                    squaredNorm.merge(other.squaredNorm),
                    bottom.merge(other.bottom),
                    stepLimit.merge(other.stepLimit),
                    recurrence);
        }
    }
}
