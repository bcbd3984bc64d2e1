package samovar.physics.adjoint;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.chunk.HaloStrip;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Window;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.HeatProblem;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.readings.Readings;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/** A probe or an extreme, with the few temperatures that it depends on. It is read on a patch, for any model. */
final class LocalReading {
    /**
     * Equal neighbours give an extreme a corner. They are set back by different shares of a nudge, up to this one, and
     * its differences are far smaller again.
     */
    private static final double TILT = 0.1;

    private static final double FINE = 1e-3;

    private record Pieces(List<HaloStrip> strips) implements Summary<Pieces> {
        @Override
        public Pieces merge(Pieces other) {
            return new Pieces(
                    Stream.concat(strips.stream(), other.strips.stream()).toList());
        }
    }

    private final Output output;
    private final HeatProblem problem;
    private final ModelStatistics statistics;
    private final Decomposition decomposition;
    private final double time;
    private final Index home;
    private final Box own;
    private final Pieces temperatures;

    /** At the U that the chunks hold. Two jobs. */
    LocalReading(Chunks chunks, Output output, HeatProblem problem, ModelStatistics statistics, double time) {
        this.output = output;
        this.problem = problem;
        this.statistics = statistics;
        this.time = time;
        decomposition = chunks.decomposition();
        Grid grid = problem.grid();
        if (isProbe()) {
            List<Double> at = problem.model().probes().get(output.index()).at();
            home = Index.of(axis -> grid.spacing(axis).cellAt(at.get(axis.ordinal())));
            own = Difference.grown(grid.shape(), Box.around(home), 1);
        } else {
            home = extreme(Readings.take(chunks, statistics, time))
                    .orElseThrow()
                    .cell();
            own = Box.around(home);
        }
        Window window = Chunk.windowApart(grid.shape(), own);
        temperatures = chunks.apply(chunk -> new Pieces(window.partsOf(chunk.own()).stream()
                .map(box -> new HaloStrip(Field.U, box, chunk.read(Field.U, box)))
                .toList()));
    }

    Box cells() {
        return own;
    }

    /** What a variant reads at the same temperatures. */
    double valueFor(Variant variant) {
        try (Patch patch = open(variant.model())) {
            return read(patch, variant.model(), variant.clock().applyAsDouble(time));
        }
    }

    /** Its derivative by each cell's u, from differences of this size. */
    Map<Index, Double> gradient(double nudge) {
        Index cells = problem.grid().shape().cells();
        List<Index> near = new Box(home.minus(Index.ONE), home.plus(Index.ONE).plus(Index.ONE))
                .indices().stream()
                        .map(cell -> Index.of(axis -> Math.floorMod(cell.get(axis), cells.get(axis))))
                        .distinct()
                        .filter(Difference.grown(problem.grid().shape(), Box.around(home), 1)::contains)
                        .toList();
        Map<Index, Double> gradient = new TreeMap<>();
        try (Patch patch = open(problem.model())) {
            double back = isProbe() ? 0 : (output.kind() == Output.Kind.MIN ? TILT : -TILT) * nudge / near.size();
            for (int n = 0; n < near.size(); n++) {
                set(patch, near.get(n), get(patch, near.get(n)) + (near.get(n).equals(home) ? 0 : back * (n + 1)));
            }
            double step = isProbe() ? nudge : FINE * nudge;
            for (Index cell : near) {
                double u = get(patch, cell);
                set(patch, cell, u + step);
                double above = read(patch, problem.model(), time);
                set(patch, cell, u - step);
                gradient.put(cell, (above - read(patch, problem.model(), time)) / ((u + step) - (u - step)));
                set(patch, cell, u);
            }
        }
        return gradient;
    }

    private boolean isProbe() {
        return output.kind() == Output.Kind.PROBE;
    }

    private Patch open(HeatModel model) {
        Patch patch = new Patch(decomposition, own, model, model, problem.reference());
        temperatures.strips.forEach(strip -> patch.chunk().write(Field.U, strip.box(), strip.values()));
        return patch;
    }

    private double read(Patch patch, HeatModel model, double when) {
        Readings readings = Readings.of(patch.equation(), statistics, Moment.at(when));
        return isProbe()
                ? output.in(readings.results(model, statistics))
                : extreme(readings)
                        .map(most -> output.kind() == Output.Kind.MIN ? -most.value() : most.value())
                        .orElse(Double.NaN);
    }

    private Optional<Extreme> extreme(Readings readings) {
        return output.isOfRegion()
                ? readings.hottestIn(output.index())
                : Optional.of((output.kind() == Output.Kind.MIN ? readings.coldest() : readings.hottest()).extreme());
    }

    private static double get(Patch patch, Index cell) {
        return patch.chunk().read(Field.U, Box.around(cell))[0];
    }

    private static void set(Patch patch, Index cell, double u) {
        patch.chunk().write(Field.U, Box.around(cell), new double[] {u});
    }
}
