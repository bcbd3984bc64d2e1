package samovar.physics.tealeaf;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;

/** Paints a deck's states on any box of cells, a run of a row at a time. That is quick enough to store nothing. */
final class Painter {
    private record Layer(State state, Box bounds) {}

    private final Grid grid;
    private final List<Layer> layers;

    Painter(Grid grid, List<State> states) {
        this.grid = grid;
        this.layers = states.stream()
                .map(state -> new Layer(state, state.geometry().bounds(grid)))
                .toList();
    }

    /** Fills an array over a box with a property of the last state that covers each cell. */
    void paint(Box box, ToDoubleFunction<State> property, double[] values) {
        for (Layer layer : layers) {
            Box part = layer.bounds.intersect(box);
            if (part.isEmpty()) {
                continue;
            }
            double value = property.applyAsDouble(layer.state);
            part.with(Axis.X, 0, 1).forEach((first, j, k, at) -> {
                Box row = new Box(
                        new Index(part.lo().x(), j, k), new Index(part.hi().x(), j + 1, k + 1));
                Box run = layer.state.geometry().covered(grid, row);
                Arrays.fill(
                        values,
                        box.offset(run.lo().x(), j, k),
                        box.offset(run.hi().x(), j, k),
                        value);
            });
        }
    }
}
