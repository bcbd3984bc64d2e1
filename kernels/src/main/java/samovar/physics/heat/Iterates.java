package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.Reductions;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/** A chunk's part in a {@link NonlinearIteration}: its vectors, and the work on them. */
final class Iterates {
    // Where the terms were last taken, where they were before, and the change that the solve proposed there.
    static final Field ITERATE = Field.of("iterate");
    static final Field LAST_ITERATE = Field.of("last-iterate");
    static final Field CHANGE = Field.of("change");

    /** A change crosses a kink if the level misses its tangent by this share of it. */
    private static final double KINKED = 0.1;

    private Iterates() {}

    /** The variable of the iteration: the level of enthalpy or, with no law, u itself. */
    private record Levels(@Nullable EnthalpyLaw law) {
        static Levels of(Chunk chunk, ImplicitStage stage) {
            return new Levels(
                    stage.isSteady() ? null : DiffusionEquation.of(chunk).enthalpy());
        }

        Expression at(Expression u) {
            return law == null ? u : law.level(u);
        }

        Expression slope() {
            return law == null ? Expression.of(1) : law.slope(ITERATE);
        }

        Expression inKelvin(Expression change) {
            return law == null ? change : change.over(law.sensibleSlope(ITERATE));
        }

        /** Above 0 where the last iterate takes up more latent heat than any other. */
        Expression melts() {
            return law == null
                    ? Expression.of(0)
                    : law.slope(LAST_ITERATE)
                            .minus(law.sensibleSlope(LAST_ITERATE).times(2));
        }

        /** Above 0 where the change leads back towards the start of the step. */
        Expression goesBack() {
            return law == null
                    ? Expression.of(0)
                    : ImplicitStage.START.minus(LAST_ITERATE).times(CHANGE);
        }

        void invert(Chunk chunk, Expression level) {
            if (law == null) {
                chunk.assign(ITERATE, level);
            } else {
                law.invert(ITERATE, level);
            }
        }
    }

    /**
     * From the last iterate, less some remembered moves by their weights, a share of the change that is left there.
     *
     * @param inKelvin the reference, if no cell's temperature may fall below half; else NaN
     * @param waits whether cells stay in mid-melt while others leave it for the phase that they started in. What they
     *     were given took those others for melting, and to go on would overshoot and cycle (Casulli and Zanolli, 2010)
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Move(
            int[] places, double[] weights, double share, double floor, double ceiling, double inKelvin, boolean waits)
            implements Serializable {
        Move retreat() {
            return new Move(new int[0], new double[0], share / 4, floor, ceiling, inKelvin, waits);
        }

        void make(Chunk chunk, ImplicitStage stage) {
            Levels levels = Levels.of(chunk, stage);
            Expression step = CHANGE.times(share);
            for (int n = 0; n < weights.length; n++) {
                step = step.minus(Anderson.move(places[n])
                        .plus(Anderson.turn(places[n]).times(share))
                        .times(weights[n]));
            }
            levels.invert(chunk, step.plus(levels.at(LAST_ITERATE)));
            Expression next = ITERATE.min(Expression.of(ceiling)).max(Expression.of(floor));
            if (!Double.isNaN(inKelvin)) {
                next = next.max(LAST_ITERATE.plus(-inKelvin).times(0.5));
            }
            if (waits) {
                next = LAST_ITERATE.where(Expression.of(0).where(levels.goesBack(), levels.melts()), next);
            }
            chunk.assign(ITERATE, next.where(CHANGE.abs(), LAST_ITERATE));
            chunk.assign(Field.U, ITERATE);
        }
    }

    /** Inner products of the change f, and of the newest or the nth remembered move and turn. */
    enum Product {
        CHANGE_CHANGE,
        MOVE_MOVE,
        TURN_TURN,
        CHANGE_TURN,
        CHANGE_MOVE
    }

    /**
     * What a solve proposed.
     *
     * @param largest |f|, in kelvin and beyond rounding
     * @param kink how far the level of the solve's u lies off its tangent
     * @param returning the same, in the cells that it takes out of mid-melt and back
     * @param iterate the values of u before the solve, and {@code proposed} those after it
     */
    record Change(double largest, double kink, double returning, Reductions products, Extent iterate, Extent proposed)
            implements Summary<Change> {
        static Change of(Chunk chunk, ImplicitStage stage, int[] places) {
            Levels levels = Levels.of(chunk, stage);
            Expression change = Field.U.minus(ITERATE).times(levels.slope());
            if (places.length > 0) {
                chunk.assign(Anderson.move(places[0]), levels.at(ITERATE).minus(levels.at(LAST_ITERATE)));
                chunk.assign(Anderson.turn(places[0]), change.minus(CHANGE));
            }
            chunk.assign(CHANGE, change);
            chunk.assign(LAST_ITERATE, ITERATE);
            Reductions products = new Reductions();
            products.add(Product.CHANGE_CHANGE, 0, chunk.sums(CHANGE.squared()).get(0));
            for (int n = 0; n < places.length; n++) {
                Field turn = Anderson.turn(places[n]);
                Field move = Anderson.move(places[n]);
                List<ExactSum> sums = chunk.sums(
                        move.squared(), Anderson.turn(places[0]).times(turn), CHANGE.times(turn), CHANGE.times(move));
                for (int sum = 0; sum < sums.size(); sum++) {
                    products.add(Product.values()[sum + 1], n, sums.get(sum));
                }
            }
            Expression solid = DiffusionEquation.of(chunk).geometry().solid();
            Expression rounding = ITERATE.abs().times(levels.slope()).times(8 * Math.ulp(1.0));
            Expression kink = levels.inKelvin(
                    levels.at(Field.U).minus(levels.at(ITERATE)).minus(CHANGE).abs());
            List<Extreme> most = chunk.maxima(
                    levels.inKelvin(CHANGE.abs().minus(rounding)),
                    kink,
                    Extent.rise(ITERATE, solid),
                    Extent.fall(ITERATE, solid),
                    Extent.rise(Field.U, solid),
                    Extent.fall(Field.U, solid),
                    kink.where(levels.goesBack()).where(levels.melts()));
            return new Change(
                    most.get(0).value(),
                    most.get(1).value(),
                    most.get(6).value(),
                    products,
                    Extent.of(most.get(2), most.get(3)),
                    Extent.of(most.get(4), most.get(5)));
        }

        boolean isKinked() {
            return kink > KINKED * largest;
        }

        double total(Product product, int n) {
            return products.total(product, n);
        }

        @Override
        public Change merge(Change other) {
            return new Change(
                    Math.max(largest, other.largest),
                    Math.max(kink, other.kink),
                    Math.max(returning, other.returning),
                    products.merge(other.products),
                    iterate.merge(other.iterate),
                    proposed.merge(other.proposed));
        }
    }
}
