package samovar.solver;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.chunk.Message;
import samovar.device.CoarseBlock;
import samovar.device.Field;
import samovar.device.Products;
import samovar.reduce.Gathered;
import samovar.reduce.Summary;

/**
 * Preconditioned conjugate gradients in the form of Chronopoulos and Gear: both inner products are taken before the
 * halo exchange and travel with it, so an iteration is one job with one shuffle.
 */
final class ConjugateGradients implements Iteration {
    private static final long serialVersionUID = 1;

    /** The scalars of an iteration: γ = r·z, π = p·A p, and the β that made p. */
    record Scalars(double gamma, double pi, double beta) implements Serializable {
        static final Scalars START = new Scalars(Double.POSITIVE_INFINITY, 0, 0);

        /** Takes γ and δ = z·A z. */
        Scalars next(double nextGamma, double delta) {
            double nextBeta = nextGamma / gamma;
            double nextPi = delta - nextBeta * nextBeta * pi;
            // Across a contrast of 1e6 the difference can lose every digit of δ. Then begin again from p = z.
            return nextPi > 0 ? new Scalars(nextGamma, nextPi, nextBeta) : new Scalars(nextGamma, delta, 0);
        }

        boolean areSound() {
            return gamma > 0 && pi > 0;
        }

        /** After a breakdown it is 0, which leaves u as it was. */
        double alpha() {
            return areSound() ? gamma / pi : 0;
        }
    }

    /** Every chunk works out the same scalars. */
    private record Round(Residual residual, Gathered<CoarseBlock> handedOver, Scalars scalars)
            implements Summary<Round> {
        @Override
        public Round merge(Round other) {
            return new Round(residual.merge(other.residual), handedOver.merge(other.handedOver), scalars);
        }
    }

    private final Preconditioning preconditioning;
    private Scalars scalars = Scalars.START;
    private @Nullable List<CoarseBlock> handedOver;

    ConjugateGradients(Preconditioning preconditioning) {
        this.preconditioning = preconditioning;
    }

    @Override
    public Report take(Chunks chunks, Field x, Convergence convergence) {
        Preconditioning.Application begun = preconditioning.begin(chunks, convergence.norm(), handedOver);
        Preconditioning.Application m = begun.completed();
        Halo halo = Halo.of(m.z());
        Scalars last = scalars;
        Round round = chunks.exchange(
                chunk -> {
                    // z = M r;  γ = r·z;  δ = z·A z
                    Products products = begun.complete(chunk);
                    List<Message> messages = halo.strips(chunk);
                    messages.add(Message.toAll(products));
                    return messages;
                },
                (chunk, messages) -> {
                    halo.fill(chunk, messages);
                    Products all = Message.sum(chunk, messages, Products.class);
                    // β = γ/γ_old;  π = δ − β² π_old;  α = γ/π
                    Scalars next = last.next(
                            all.gamma().value() * m.gammaUnit(), all.delta().value() * m.deltaUnit());
                    // p = z + β p;  x += α p;  r −= α A p
                    Residual residual = Residual.of(chunk, m.advance(chunk, x, next.alpha(), next.beta));
                    return new Round(residual, m.handOver(chunk), next);
                });
        scalars = round.scalars;
        handedOver = round.handedOver.items();
        return new Report(
                round.residual.squaredNorm().value(),
                round.residual.stepLimit(),
                1,
                preconditioning.innerIterations(),
                scalars.areSound());
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        scalars = checkpoint.keep("scalars", scalars);
        if (!scalars.equals(Scalars.START)) {
            handedOver = preconditioning.keep(chunks, checkpoint, handedOver);
        }
    }

    /** Those of the latest iteration. */
    Scalars scalars() {
        return scalars;
    }

    @Override
    public Iteration restart() {
        return new ConjugateGradients(preconditioning);
    }
}
