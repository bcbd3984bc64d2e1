package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.solver.LinearSystem;
import samovar.solver.Solver;

/**
 * Grows a rational Krylov basis until its model is accurate over a band of frequencies, by one solve at a time.
 *
 * <p>At a frequency ω, the model's answer to inputs p of random signs leaves a complex residual r in the full equation.
 * The e that solves (K + ωC) e = Re r − Im r has about the size of the model's error there, since |λ + iω| and λ + ω
 * differ by at most √2. It is also the field that the basis lacks most. So each solve is a test, and mends what it finds.
 * A sweep tests one frequency in every decade, between those of the earlier sweeps. The work ends with a sweep in which
 * every test has passed, and the largest error of that sweep is the one stated.
 */
final class Reduction implements Chunks.Work {
    private static final long serialVersionUID = 1;

    private static final int MOST_SWEEPS = 16;

    /** A frequency whose error took few tests to span is tested again on the mended model. That is cheaper than a new operator. */
    private static final int FEW_TESTS = 6;

    private static final int MOST_ROUNDS = 3;

    /** A sweep solves for the error alone, and needs only its first digits. */
    private static final double SOLVER_TOLERANCE = 3e-3;

    /** Errors are mended down to this share of the tolerance, so that the next sweep is likely to pass. */
    private static final double MARGIN = 0.4;

    /** What the model must get right. */
    interface Aim extends Serializable {
        /** Sets of inputs, whose sums with any signs the model must answer at a frequency. */
        List<double[]> patterns(StateSpace model, double frequency);

        /**
         * The relative error that a test has found.
         *
         * @param correction e over its largest size
         */
        double error(LinearResponse.Sizes sizes, Projection.Column correction, double frequency);
    }

    private final LinearResponse response;
    private final Solver solver;
    private final Aim aim;
    private final double shift;
    private final double tolerance;
    private final int mostOrder;
    private final Projection projection;
    private final Random signs = new Random(1);

    /** In 1/s. Until it is set, the work is to solve for each pattern alone at σ. */
    private double[] band = {};

    private final ArrayDeque<Double> frequencies = new ArrayDeque<>();
    private @Nullable LinearSystem system;
    private Projection.Modes modes = Projection.Modes.NONE;
    private int sweeps;
    private int rounds;
    private int tests;
    private boolean hasFailed;
    private double error;
    private int iterations;

    /** Its first work is each pattern's own response at σ, to the solver's tolerance, unless it is told to cover a band. */
    Reduction(LinearResponse response, Solver solver, Aim aim, double shift, double tolerance, int mostOrder) {
        this.response = response;
        this.solver = solver;
        this.aim = aim;
        this.shift = shift;
        this.tolerance = tolerance;
        this.mostOrder = mostOrder;
        this.projection = new Projection(shift);
        frequencies.add(shift);
    }

    /** The most fields that the model of so many inputs may take. */
    static int mostOrder(int inputs) {
        return Math.min(1500, 60 + 14 * inputs);
    }

    /** Makes the model conserve heat. It must come first. */
    void conserveHeat(Chunks chunks) {
        response.fillEvenly(chunks);
        projection.add(response.offer(chunks, 0, 1, shift));
    }

    /** Sets it to work on the angular frequencies between these. */
    void cover(double lowest, double highest) {
        band = new double[] {lowest, Math.max(highest, 10 * lowest)};
        frequencies.clear();
        beginSweep();
    }

    /** Does all the work, and returns what may be a copy. */
    Reduction finish(Chunks chunks) {
        Reduction work = this;
        while (!work.isDone()) {
            work = chunks.advance(work);
        }
        return work;
    }

    Projection projection() {
        return projection;
    }

    /** The largest error of the last sweep. */
    double error() {
        return error;
    }

    boolean isAccurate() {
        return error <= tolerance;
    }

    int iterations() {
        return iterations;
    }

    @Override
    public boolean isDone() {
        return frequencies.isEmpty();
    }

    @Override
    public void proceed(Chunks chunks) {
        double frequency = frequencies.element();
        boolean isSweeping = band.length > 0;
        if (system == null) {
            response.shift(chunks, frequency);
            system = (isSweeping ? solver.loosenedTo(SOLVER_TOLERANCE) : solver).prepare(chunks, Operator.MAIN);
        }
        if (tests == 0) {
            modes = projection.modes();
        }
        List<double[]> patterns = aim.patterns(modes.system(), frequency);
        double[] inputs = isSweeping
                ? Dense.mix(
                        signs.ints(patterns.size(), 0, 2)
                                .mapToDouble(bit -> 2 * bit - 1)
                                .toArray(),
                        patterns,
                        patterns.get(0).length)
                : patterns.get(tests);
        boolean hasGrown = test(chunks, frequency, inputs, isSweeping);
        tests++;
        if (projection.order() == mostOrder) {
            error = Double.POSITIVE_INFINITY;
            frequencies.clear();
        } else if (isSweeping ? !hasGrown && tests > 1 : tests == patterns.size()) {
            endRound();
        }
    }

    /** Says whether the basis has grown. */
    private boolean test(Chunks chunks, double frequency, double[] inputs, boolean isSweeping) {
        // The model's state is z = B p / (λ + iω). With x = e + V (Re z − Im z), (K + ωC) x = B p + 2ω C V Re z.
        double[] rates = modes.system().rates();
        double[] guess = Dense.times(modes.system().inputs(), inputs);
        double[] stored = new double[guess.length];
        for (int k = 0; k < guess.length; k++) {
            double share = guess[k] / (rates[k] * rates[k] + frequency * frequency);
            guess[k] = share * (rates[k] + frequency);
            stored[k] = 2 * frequency * share * rates[k];
        }
        response.pose(chunks, inputs, modes.weights(guess), modes.weights(stored));
        iterations += Objects.requireNonNull(system)
                .solve(chunks, Field.U, Field.B, progress -> {})
                .iterations();
        LinearResponse.Sizes sizes = response.correct(chunks);
        if (sizes.correction() < Double.MIN_NORMAL) {
            return false;
        }
        Projection.Column column = response.offer(chunks, projection.order(), sizes.correction(), shift);
        double found = isSweeping ? aim.error(sizes, column, frequency) : Double.POSITIVE_INFINITY;
        error = isSweeping ? Math.max(error, found) : 0;
        hasFailed |= isSweeping && found > tolerance;
        double novelty = projection.novelty(column);
        // Within one frequency the tests are of the same model, so the earlier ones may have mended most of this error.
        boolean isNeeded = novelty > 0 && found * (tests == 0 ? 1 : novelty) > MARGIN * tolerance;
        if (isNeeded) {
            projection.add(column);
        }
        return isNeeded;
    }

    private void endRound() {
        boolean isRepeated = hasFailed && tests <= FEW_TESTS && ++rounds < MOST_ROUNDS;
        hasFailed = false;
        tests = 0;
        if (isRepeated) {
            return;
        }
        frequencies.remove();
        system = null;
        rounds = 0;
        if (frequencies.isEmpty() && !isAccurate() && sweeps < MOST_SWEEPS) {
            beginSweep();
        }
    }

    private void beginSweep() {
        double decades = StrictMath.log10(band[1] / band[0]);
        int count = (int) Math.ceil(decades);
        // 0, 1/2, 1/4, 3/4, 1/8 and so on.
        double offset = Integer.toUnsignedLong(Integer.reverse(sweeps++)) * 0x1p-32;
        for (int n = 0; n + offset <= count; n++) {
            frequencies.add(band[0] * StrictMath.pow(10, decades * (n + offset) / count));
        }
        error = 0;
    }
}
