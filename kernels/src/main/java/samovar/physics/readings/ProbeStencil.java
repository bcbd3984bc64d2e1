package samovar.physics.readings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.grid.Window;
import samovar.physics.Diffusant;
import samovar.physics.equation.Conduction;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.ProbeCell;
import samovar.physics.geometry.ProbeFit;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Probe;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;
import samovar.reduce.Extreme;

/**
 * How a chunk reads its probes. Along each axis T is linear from a cell's centre to its own side of the nearer face,
 * whose temperature follows from the heat that crosses it. That is second order, and exact for layers in series,
 * contacts included.
 */
final class ProbeStencil {
    /** What is summed for each probe. */
    enum Sum {
        WEIGHTED_RISE,
        WEIGHT,
        /** The fixed temperatures, at the probe itself, of the faces on which it lies. */
        FIXED,
        FIXED_COUNT,
        /** Not a sum: the largest S of its cells, for a species. */
        SOLUBILITY
    }

    private record BoundaryFace(BoundaryFaces.Tile tile, BoundaryFaces.Group group, int face) {}

    /** One cell's view of a probe, and its weight if that is fitted. */
    private record View(int probe, ProbeCell cell, List<BoundaryFace> faces, OptionalDouble weight) {}

    private final List<View> views = new ArrayList<>();
    private final int[] cells;

    ProbeStencil(CellGeometry geometry, List<Probe> probes) {
        for (int n = 0; n < probes.size(); n++) {
            int probe = n;
            Optional<ProbeFit> fit = geometry.fit(probes.get(n));
            fit.ifPresent(found -> found.weights().forEach((cell, weight) -> {
                if (geometry.chunk().own().contains(cell)) {
                    views.add(new View(
                            probe, new ProbeCell(cell, List.of(0.0, 0.0, 0.0)), List.of(), OptionalDouble.of(weight)));
                }
            }));
            for (ProbeCell cell : fit.isPresent() ? List.<ProbeCell>of() : ProbeCell.of(geometry, probes.get(n))) {
                views.add(new View(n, cell, facesOf(cell.cell(), geometry.boundaryFaces()), OptionalDouble.empty()));
            }
        }
        Window window = geometry.chunk().window();
        cells = views.stream()
                .mapToInt(view -> window.shape()
                        .box()
                        .offset(window.local(Box.around(view.cell.cell())).lo()))
                .toArray();
    }

    /** The temperature of a probe, from the sums of all chunks. */
    static double temperature(Reductions sums, int probe, double reference) {
        double fixed = sums.total(Sum.FIXED_COUNT, probe);
        return fixed > 0
                ? sums.total(Sum.FIXED, probe) / fixed
                : (reference + sums.total(Sum.WEIGHTED_RISE, probe) / sums.total(Sum.WEIGHT, probe))
                        * sums.maximum(Sum.SOLUBILITY, probe)
                                .map(Extreme::value)
                                .orElse(1.0);
    }

    /** Takes an equation that is up to date. */
    void read(DiffusionEquation equation, double time, Reductions sums) {
        Chunk chunk = equation.chunk();
        Conduction conduction = equation.conduction();
        double[] u = chunk.gather(equation.fields().unknown(), cells);
        // Where cells disagree, T is smoothest in the best conductor. No weight is 0.
        double[] weights = chunk.gather(
                equation.model().grid().axes().stream()
                        .map(conduction::conductivity)
                        .reduce(Expression.of(0x1p-400), Expression::plus),
                cells);
        if (equation.model().diffusant() == Diffusant.SPECIES) {
            double[] solubilities = chunk.gather(equation.solubility(), cells);
            for (int n = 0; n < cells.length; n++) {
                sums.raise(
                        Sum.SOLUBILITY,
                        views.get(n).probe,
                        new Extreme(solubilities[n], views.get(n).cell.cell()));
            }
        }
        double[] rises = new double[cells.length];
        for (Side side : Side.ALL) {
            if (views.stream().anyMatch(view -> view.cell.towards(side) > 0)) {
                double[] toFace = chunk.gather(conduction.riseToFace(side), cells);
                Arrays.setAll(rises, n -> rises[n] + views.get(n).cell.towards(side) * toFace[n]);
            }
        }
        for (int n = 0; n < cells.length; n++) {
            View view = views.get(n);
            for (BoundaryFace face : view.faces) {
                rises[n] += readSurface(equation, time, view, face, u[n], sums);
            }
            double weight = view.weight.orElse(weights[n]);
            sums.sum(Sum.WEIGHT, view.probe).add(weight);
            sums.sum(Sum.WEIGHTED_RISE, view.probe).add(weight * (u[n] + rises[n]));
        }
    }

    /** Returns what a boundary face adds to the cell's u at the probe. */
    private static double readSurface(
            DiffusionEquation equation, double time, View view, BoundaryFace at, double u, Reductions sums) {
        HeatModel model = equation.model();
        double part = view.cell.towards(at.group.side()) * at.group.share(at.face, model.grid());
        Quantity fixed = model.boundaries().get(at.group.boundary()).temperature();
        if (fixed != null && part == 1) {
            List<Double> point = model.probes().get(view.probe).at();
            sums.sum(Sum.FIXED, view.probe)
                    .add(equation.sampler(time)
                            .at(fixed, ValueRange.FINITE, Box.around(view.cell.cell()), axis ->
                                    new double[] {point.get(axis.ordinal())})
                            .at(0));
            sums.sum(Sum.FIXED_COUNT, view.probe).add(1);
        }
        return part == 0
                ? 0
                : part
                        * (equation.boundaries()
                                        .condition(at.tile, at.group)
                                        .robin(at.face, u)
                                        .surface(u)
                                - u);
    }

    private static List<BoundaryFace> facesOf(Index cell, BoundaryFaces all) {
        return all.tiles().stream()
                .filter(tile -> tile.box().contains(cell))
                .flatMap(tile -> tile.groups().stream()
                        .filter(group ->
                                group.surfaces().isEmpty() && group.box().contains(cell))
                        .map(group -> new BoundaryFace(
                                tile,
                                group,
                                Arrays.binarySearch(group.places(), group.box().offset(cell)))))
                .filter(found -> found.face >= 0)
                .toList();
    }
}
