package samovar.physics.heat;

import java.util.List;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.physics.equation.DiffusionEquation;
import samovar.reduce.ExactSum;
import samovar.reduce.Summary;

/**
 * The heat of some steps, in joules, or of a steady state, in watts.
 *
 * @param leak what was stored less what boundaries and sources gave
 * @param turnover the same terms, with each cell's taken as positive
 */
record EnergyBalance(ExactSum leak, ExactSum turnover) implements Summary<EnergyBalance> {
    /** The share of a heat flow's two terms that counts as turnover, so that rounding at rest is no imbalance. */
    private static final double AT_REST = 1e-8;

    static EnergyBalance zero() {
        return new EnergyBalance(new ExactSum(), new ExactSum());
    }

    static EnergyBalance stored(Chunk chunk, Expression joules) {
        List<ExactSum> sums = chunk.sums(joules, joules.abs());
        return new EnergyBalance(sums.get(0), sums.get(1));
    }

    /** What an equation's boundaries and sources, and some more watts, give in a time. */
    static EnergyBalance supplied(DiffusionEquation equation, Expression more, double seconds) {
        Expression loss =
                equation.fields().exchangeConductance().times(equation.fields().unknown());
        Expression taken = loss.minus(equation.fields().load().plus(more));
        List<ExactSum> sums = equation.chunk()
                .sums(
                        taken.times(seconds),
                        loss.minus(equation.fields().load())
                                .abs()
                                .plus(more.abs())
                                .plus(loss.abs().times(AT_REST))
                                .times(seconds));
        return new EnergyBalance(sums.get(0), sums.get(1));
    }

    /** For a stage that counts so many times towards a step. It rounds, so it must be of all the chunks. */
    EnergyBalance times(double weight) {
        return new EnergyBalance(ExactSum.of(weight * leak.value()), ExactSum.of(weight * turnover.value()));
    }

    @Override
    public EnergyBalance merge(EnergyBalance other) {
        return new EnergyBalance(leak.merge(other.leak), turnover.merge(other.turnover));
    }

    /** The turnover of boundaries and sources that is more than rounding, given Σ |G u|. */
    double gross(double exchanged) {
        return turnover.value() - AT_REST * exchanged;
    }

    double imbalance() {
        return leak.value() == 0 ? 0 : Math.abs(leak.value() / turnover.value());
    }

    EnergyBalance keptIn(CheckpointState checkpoint) {
        return new EnergyBalance(checkpoint.keepSum("leak", leak), checkpoint.keepSum("turnover", turnover));
    }
}
