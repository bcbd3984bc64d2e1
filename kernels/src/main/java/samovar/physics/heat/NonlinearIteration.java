package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.equation.Dependence;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.ModelSample;
import samovar.physics.heat.Iterates.Change;
import samovar.physics.heat.Iterates.Move;
import samovar.physics.heat.Iterates.Product;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;
import samovar.solver.ConvergenceException;

/**
 * The iteration on the terms that depend on T. A linear solve with those terms taken at x proposes a change f, and
 * {@link Anderson}'s rule chooses the next x. In a time step both are {@linkplain EnthalpyLaw levels} of enthalpy, so a
 * cell that the solve takes past its melting point stops there, with the heat that it was given.
 *
 * <p>The rule is trusted only while the terms change smoothly and its move leads the way that f does. That also keeps
 * it from a steady state that is unstable, as one beyond ignition is.
 */
final class NonlinearIteration implements Serializable {
    private static final long serialVersionUID = 1;

    /** A front that melts takes three for each cell that it passes. */
    private static final int MOST_ITERATIONS = 400;

    /** Any other time step starts near its answer, and can be cut instead. */
    private static final int MOST_SMOOTH_ITERATIONS = 100;

    private static final int MOST_RETREATS = 30;

    /** The most changes as large as the last that are taken to be still to come. */
    private static final double MOST_TO_COME = 50;

    /** Where each change is less than this share of the last, the plain iteration is Newton's, and does better unaided. */
    private static final double FAST = 0.1;

    /** An iteration creeps if a move turns f by less than one part in this many. It then takes twice as much. */
    private static final double CREEPING = 100;

    private static final double LOOSEST_SOLVE = 1e-3;

    private static final int PATIENCE = 3;
    private static final double LEAST_SHARE = 1 / 32.0;

    /** Sets the terms of the stage at the U that the chunks hold. It throws if one is out of range. */
    @FunctionalInterface
    interface Terms {
        void assemble(Chunks.Action first);
    }

    private final HeatModel model;
    private final double reference;
    private final ImplicitStage stage;
    private final Extent seen;
    private final Anderson anderson;
    private int iterations;
    private int retreats;

    /** f·f of the change before; NaN if there was none, or it crossed a kink. */
    private double lastSquare = Double.NaN;

    /** The least f·f so far, and the iterations since it fell or since the share was last cut. */
    private double leastSquare = Double.MAX_VALUE;

    private int idle;

    /** The share of the plain iteration's change that a move takes. */
    private double share = 1;

    private Move move = new Move(
            new int[0], new double[0], 1, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NaN, false);

    NonlinearIteration(HeatModel model, double reference, ImplicitStage stage, Extent seen) {
        this.model = model;
        this.reference = reference;
        this.stage = stage;
        this.seen = seen;
        anderson = new Anderson(depth(model, stage.isSteady()));
    }

    /** Whether a model's time steps need it, or its steady state. */
    static boolean isNeeded(HeatModel model, boolean isSteady) {
        return Dependence.of(model, Quantity.Variable.TEMPERATURE).any()
                || (isSteady ? model.flow() != null : !EnthalpyLaw.isLinear(model));
    }

    static List<Field> fields(HeatModel model, boolean isSteady) {
        if (!isNeeded(model, isSteady)) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of(Iterates.ITERATE, Iterates.LAST_ITERATE, Iterates.CHANGE),
                        Anderson.fields(depth(model, isSteady)).stream())
                .toList();
    }

    /**
     * The share of its change to which each linear solve must be right, so that the last, whose change is within the
     * nonlinear tolerance, leaves no more error than the solver's own allows. One that may be the last with a large change
     * gets none of this.
     */
    double linearTolerance(double solvers) {
        return stage.isSteady() || onlyEnthalpyBends() ? solvers : Math.min(LOOSEST_SOLVE, solvers / tolerance());
    }

    /** An automatic step has an error of its own, and gains nothing from iterating far below that, unless the user asks. */
    private double tolerance() {
        Timing timing = model.timing();
        boolean isUsual = model.nonlinearTolerance() == HeatModel.USUAL_NONLINEAR_TOLERANCE;
        return isUsual && !stage.isSteady() && timing != null && timing.step() == null
                ? timing.tolerance() / 10
                : model.nonlinearTolerance();
    }

    private boolean onlyEnthalpyBends() {
        return !stage.isSteady()
                && !Dependence.of(model, Quantity.Variable.TEMPERATURE).any();
    }

    ImplicitStage stage() {
        return stage;
    }

    /** Takes U as the first iterate. */
    static void begin(Chunk chunk) {
        chunk.assign(Iterates.ITERATE, Field.U);
    }

    /** Iterates, from the terms that the chunks hold, until the answer in U has settled. */
    void settle(Chunks chunks, Terms terms, Runnable linearSolve) {
        Runnable advance = () -> {
            Move next = move;
            ImplicitStage posed = stage;
            terms.assemble(chunk -> next.make(chunk, posed));
            linearSolve.run();
        };
        attempt(linearSolve, advance);
        while (!hasSettled(chunks)) {
            attempt(advance, advance);
        }
        if (!stage.isSteady() && !EnthalpyLaw.isLinear(model)) {
            chunks.run(chunk -> {
                EnthalpyLaw law = DiffusionEquation.of(chunk).enthalpy();
                law.invert(Field.U, law.level(Iterates.ITERATE).plus(Iterates.CHANGE));
            });
        }
    }

    /** During a linear solve. Restoring leaves U at the iterate, where the terms are to be taken. */
    void keep(Chunks chunks, CheckpointState checkpoint) {
        iterations = checkpoint.keep("iterations", iterations);
        retreats = checkpoint.keep("retreats", retreats);
        lastSquare = checkpoint.keepOr("last-square", lastSquare, Double.NaN);
        leastSquare = checkpoint.keepOr("least-square", leastSquare, Double.MAX_VALUE);
        idle = checkpoint.keepOr("idle", idle, 0);
        share = checkpoint.keepOr("share", share, 1.0);
        move = checkpoint.keepOr("move", move, move);
        anderson.keep(chunks, checkpoint);
        checkpoint.keepField("iterate", chunks, Iterates.ITERATE);
        if (iterations > 0) {
            checkpoint.keepField("last_iterate", chunks, Iterates.LAST_ITERATE);
            checkpoint.keepField("change", chunks, Iterates.CHANGE);
        }
        if (checkpoint.isRestoring()) {
            chunks.run(chunk -> chunk.assign(Field.U, Iterates.ITERATE));
        }
    }

    /** A steady flow leaves more modes that converge slowly. */
    private static int depth(HeatModel model, boolean isSteady) {
        return isSteady && model.flow() != null ? 6 : 3;
    }

    /** Judges the change that the last solve proposed and, if that is not the end, chooses the next move. */
    private boolean hasSettled(Chunks chunks) {
        if (iterations > 0) {
            anderson.open();
        }
        int[] places = anderson.remembered();
        ImplicitStage posed = stage;
        Change change = chunks.apply(chunk -> Change.of(chunk, posed, places));
        anderson.learn(n -> change.total(Product.TURN_TURN, n));
        // Where a long move turns f little, many more changes like it are still to come.
        double toCome = Math.sqrt(change.total(Product.MOVE_MOVE, 0) / change.total(Product.TURN_TURN, 0));
        double remaining = change.largest() * (toCome > 1 ? Math.min(toCome, MOST_TO_COME) : 1);
        double allowed = seen.merge(change.proposed()).allowance(tolerance(), reference);
        // If only the enthalpy bends, what the solve missed of it is all the error.
        if (remaining <= allowed || (change.kink() <= allowed && onlyEnthalpyBends())) {
            return true;
        }
        if (++iterations
                >= (stage.isSteady() || !EnthalpyLaw.isLinear(model) ? MOST_ITERATIONS : MOST_SMOOTH_ITERATIONS)) {
            throw failure(String.format(Locale.ROOT, "it still changes by %.3g", change.largest()));
        }
        double[] weights = weights(change);
        share = weights.length == 0 && toCome > CREEPING * Math.max(1, share) ? 2 * share : Math.min(1, damped(change));
        move = bounded(weights, change.iterate(), change.returning() > allowed);
        lastSquare = change.isKinked() ? Double.NaN : change.total(Product.CHANGE_CHANGE, 0);
        return false;
    }

    /** An iteration that swings without getting nearer takes less of each change. */
    private double damped(Change change) {
        double square = change.total(Product.CHANGE_CHANGE, 0);
        boolean swings = change.total(Product.CHANGE_MOVE, 0) < 0 && !change.isKinked();
        idle = square < leastSquare ? 0 : idle + (swings ? 1 : 0);
        leastSquare = Math.min(leastSquare, square);
        if (idle < PATIENCE) {
            return share;
        }
        idle = 0;
        leastSquare = square;
        return Math.max(LEAST_SHARE, share / 2);
    }

    /** None for a plain move. */
    private double[] weights(Change change) {
        double square = change.total(Product.CHANGE_CHANGE, 0);
        if (change.isKinked()
                || Double.isNaN(lastSquare)
                || (move.weights().length == 0 && square < FAST * FAST * lastSquare)) {
            anderson.keepNewest(0);
        } else if (square > lastSquare) {
            anderson.keepNewest(1);
        }
        while (true) {
            double[] weights = anderson.weights(n -> change.total(Product.CHANGE_TURN, n));
            double ahead = share * square;
            for (int n = 0; n < weights.length; n++) {
                ahead -= weights[n]
                        * (change.total(Product.CHANGE_MOVE, n) + share * change.total(Product.CHANGE_TURN, n));
            }
            if (ahead > 0 || weights.length == 0) {
                return weights;
            }
            anderson.keepNewest(weights.length - 1);
        }
    }

    /**
     * T⁴ and k(T) are far from their tangents. An iterate may go beyond the last one's temperatures by no more than
     * their size or their range, and under radiation may at most halve a cell's.
     */
    private Move bounded(double[] weights, Extent iterate, boolean waits) {
        double inKelvin = reference - model.scale().absoluteZero();
        double reach = DoubleStream.of(1, iterate.high() - iterate.low(), Math.abs(inKelvin + iterate.high()))
                .max()
                .orElseThrow();
        Extent given = Extent.of(ModelSample.temperatures(model).map(value -> value - reference))
                .merge(iterate);
        return new Move(
                anderson.remembered(),
                weights,
                share,
                given.low() - reach,
                given.high() + reach,
                model.radiates() ? inKelvin : Double.NaN,
                waits);
    }

    /** If an attempt's terms are out of range or the solver fails on them, goes nearer the last iterate. */
    private void attempt(Runnable attempt, Runnable again) {
        try {
            attempt.run();
        } catch (ConvergenceException e) {
            if (iterations == 0) {
                throw e;
            }
            if (++retreats > MOST_RETREATS) {
                throw failure(String.valueOf(e.getMessage()).replace("no convergence: ", ""));
            }
            move = move.retreat();
            attempt(again, again);
        }
    }

    private ConvergenceException failure(String cause) {
        return new ConvergenceException("no convergence: the "
                + model.diffusant().quantity() + " did not settle in " + iterations
                + " nonlinear iterations, as happens " + model.diffusant().either("in thermal runaway or ", "")
                + "where no solution exists: " + cause);
    }
}
