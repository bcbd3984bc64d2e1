package samovar.solver;

import samovar.grid.Shape;

/**
 * How long structured levels are tried before graph levels take over.
 *
 * @param widestSpread they are not tried where conductances differ by more, and no heat capacity evens them out
 * @param trial the iterations over which their rate is taken
 * @param nearlyDone they are kept if so many more iterations will do
 * @param overshoot they are given up if the error's energy is this far below the tolerance, and the solve still goes on
 */
record Patience(double widestSpread, int trial, int nearlyDone, double overshoot) {
    /** A rate that reaches 10⁻¹⁰ in about 22 iterations, which graph levels would hardly beat. */
    private static final double SLOW = 0.36;

    /** On a small grid either form takes little time, and an iteration across executors is mostly Spark's round. */
    private static final Patience SMALL = new Patience(300, 3, 6, 1e-2);

    /** On a large one, graph levels take as long to build and use as 70 structured iterations, and on a GPU as 500. */
    private static final Patience LARGE = new Patience(5000, 8, 80, 1e-5);

    private static final int MOST_SMALL_CELLS = 1 << 22;

    static Patience of(Shape grid) {
        return grid.cells().product() > MOST_SMALL_CELLS ? LARGE : SMALL;
    }

    /** Where slivers make the spread say nothing, a large grid finds out by trying. */
    boolean isTooWide(double spread, boolean hasSlivers) {
        return spread > widestSpread && !(hasSlivers && equals(LARGE));
    }

    boolean isOut(UpdateHistory history, double tolerance) {
        if (history.updates() <= trial) {
            return false;
        }
        double rate = history.rate(trial);
        double left = history.share();
        return rate > SLOW && (left * StrictMath.pow(rate, nearlyDone) > tolerance || left < overshoot * tolerance);
    }
}
