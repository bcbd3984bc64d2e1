package samovar.physics.heat;

import samovar.chunk.Memory;
import samovar.reduce.ExactSum;
import samovar.reduce.Summary;

/**
 * The heat of a stage, in joules, or of a steady state, in watts.
 *
 * @param leak what was stored less what boundaries and sources gave
 * @param turnover the same terms, each taken as positive
 */
record Balance(ExactSum leak, ExactSum turnover) implements Summary<Balance> {
    /** The share of a heat flow's two terms that counts as turnover, so that rounding at rest is no imbalance. */
    private static final double AT_REST = 1e-8;

    static Balance zero() {
        return new Balance(new ExactSum(), new ExactSum());
    }

    /** Takes in a cell that stored some heat, and was given {@code gain - loss}. */
    void add(double stored, double gain, double loss) {
        if (stored == 0 && gain == 0 && loss == 0) {
            return;
        }
        leak.add(stored - (gain - loss));
        turnover.add(Math.abs(stored) + Math.abs(gain - loss) + AT_REST * Math.abs(loss));
    }

    /** For a stage that counts so many times towards a step. */
    Balance times(double weight) {
        return new Balance(ExactSum.of(weight * leak.value()), ExactSum.of(weight * turnover.value()));
    }

    @Override
    public Balance merge(Balance other) {
        return new Balance(leak.merge(other.leak), turnover.merge(other.turnover));
    }

    double imbalance() {
        return leak.value() == 0 ? 0 : Math.abs(leak.value() / turnover.value());
    }

    Balance keptIn(Memory memory) {
        return new Balance(memory.keepSum("leak", leak), memory.keepSum("turnover", turnover));
    }
}
