package samovar.physics.adjoint;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.chunk.Decomposition;
import samovar.device.Field;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Box;
import samovar.grid.Window;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.ModelSample;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Region;

/**
 * A model's equation on a small chunk of its own, on the host. Terms do not depend on the layout, so a box anywhere in the
 * grid can be worked out for any model, at the cost of that box alone and with the run's chunks left as they are.
 */
final class Patch implements AutoCloseable {
    static final Field WEIGHT = Field.of("weight");
    static final Field TOTAL = Field.of("total");

    private final Chunk chunk;
    private final DiffusionEquation equation;

    /**
     * Paints the cells.
     *
     * @param bounded the model with the boundaries that the run gives it
     */
    Patch(Decomposition whole, Box own, HeatModel model, HeatModel bounded, double reference) {
        chunk = Chunk.apart(
                new CpuDevice(),
                whole,
                own,
                EquationFields.INSTANT.needed(model).and(List.of(WEIGHT, TOTAL)));
        CellGeometry painted = CellGeometry.of(chunk, ModelSample.placed(model));
        List<Region> near = IntStream.range(0, model.regions().size())
                .mapToObj(n -> chunk.window().partsOf(painted.reach(n)).isEmpty()
                        ? model.regions().get(n).unloaded()
                        : model.regions().get(n))
                .toList();
        equation = DiffusionEquation.attach(
                model.equals(bounded) ? painted : painted.boundedBy(bounded),
                bounded.with(near),
                reference,
                EquationFields.INSTANT);
    }

    Chunk chunk() {
        return chunk;
    }

    DiffusionEquation equation() {
        return equation;
    }

    /** Sets a field from an array over the local grid of a window that holds this one. */
    void write(Field field, double[] values, Window holder) {
        for (Window.Piece piece : chunk.window().pieces()) {
            double[] part = new double[piece.box().length()];
            Box.copy(values, holder.shape().box(), part, holder.local(piece.box()));
            chunk.write(field, piece.box(), part);
        }
    }

    /** Whether each own cell has its unknown in the same material as on another chunk. */
    boolean isPaintedAs(Chunk other) {
        return Arrays.equals(
                chunk.readLabels(CellGeometry.MATERIALS, chunk.own()),
                other.readLabels(CellGeometry.MATERIALS, chunk.own()));
    }

    @Override
    public void close() {
        chunk.close();
    }
}
