package samovar.solver;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.CoarseBlock;
import samovar.device.Field;
import samovar.device.Products;
import samovar.reduce.ExactSum;
import samovar.reduce.Gathered;

/** The z = M r of conjugate gradients, in the parts that go before, into and after an iteration's exchange. */
interface Preconditioning extends Serializable {
    /** One iteration's share, as it travels to the chunks. */
    interface Application extends Serializable {
        /** Where z is left. */
        Field z();

        /** Completes z on the own cells, and returns their share of r·z and z·A z. */
        Products complete(Chunk chunk);

        /** Itself, less what only {@link #complete} needs, which would otherwise travel again with the second stage. */
        default Application completed() {
            return this;
        }

        /** What the two products must be multiplied by, if {@link #complete} took them in other units. */
        default double gammaUnit() {
            return 1;
        }

        default double deltaUnit() {
            return 1;
        }

        /** Sets p = z + β p, x += α p and r −= α A p on the whole window, and returns ‖r‖² on the own cells. */
        ExactSum advance(Chunk chunk, Field x, double alpha, double beta);

        /** What the chunk then has for the next {@link #begin}. */
        default Gathered<CoarseBlock> handOver(Chunk chunk) {
            return new Gathered<>(List.of());
        }
    }

    /**
     * Does what must come before the exchange.
     *
     * @param norm ‖r‖₂
     * @param handedOver by the last iteration; null before the first
     */
    Application begin(Chunks chunks, double norm, @Nullable List<CoarseBlock> handedOver);

    /** What it carries from one iteration to the next, p included. Returns what the last one handed over. */
    default @Nullable List<CoarseBlock> keep(
            Chunks chunks, CheckpointState checkpoint, @Nullable List<CoarseBlock> handedOver) {
        checkpoint.keepField("p", chunks, BlockJacobi.DIRECTION);
        return handedOver;
    }

    /** The updates that one application makes. */
    default int innerIterations() {
        return 0;
    }
}
