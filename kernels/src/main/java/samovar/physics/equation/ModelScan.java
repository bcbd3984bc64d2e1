package samovar.physics.equation;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.geometry.Footprint;
import samovar.physics.geometry.LabelMap;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.geometry.ProbeCell;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Probe;
import samovar.physics.model.Region;
import samovar.physics.shape.Body;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/** One chunk's share of the {@link ModelStatistics}: measures what is there, and evaluates the model at time 0. */
final class ModelScan {
    /** What is measured. */
    enum Measure {
        /** By material, or by the negative number that stands for none. */
        MATERIAL_VOLUME,
        /** By material, the volume in cut cells that it gives to the unknowns of others, or takes from others. */
        STRAY_VOLUME,
        /** The first cell with such a number, as the largest of equal values. */
        FIRST_CELL,
        /** The solid volume of a region that has a name, a power or a source. */
        REGION_VOLUME,
        /** Above 0 if what a region paints is to be seen. */
        REGION_SHOWN,
        BOUNDARY_AREA,
        /** The solid cells that a probe touches. */
        PROBE_CELLS
    }

    private final DiffusionEquation equation;
    private final CellGeometry geometry;
    private final HeatModel model;
    private final Checked<Reductions> found;

    private ModelScan(DiffusionEquation equation) {
        this.equation = equation;
        geometry = equation.geometry();
        model = equation.model();
        equation.updateConduction(Moment.at(0));
        equation.sources().check(equation.sampler(0));
        if (model.timing() != null) {
            equation.enthalpy();
        }
        Reductions ofCuts = measureCuts();
        int[] unseen = IntStream.range(0, model.regions().size())
                .filter(n -> ofCuts.total(Measure.REGION_SHOWN, n) == 0)
                .toArray();
        Reductions measures = Reductions.over(
                        Chunk.labelTiles(equation.chunk().own()), (tile, sums) -> measureTile(tile, unseen, sums))
                .merge(measureBoundaries())
                .merge(ofCuts);
        measureRegions(measures);
        for (int n = 0; n < model.probes().size(); n++) {
            Probe probe = model.probes().get(n);
            measures.sum(Measure.PROBE_CELLS, n)
                    .add(geometry.fit(probe)
                            .map(fit -> fit.weights().size())
                            .orElseGet(() -> ProbeCell.of(geometry, probe).size()));
        }
        found = equation.checked(measures);
    }

    /** Taken once for each chunk: a run checks its cells, and then its steps need the same figures. */
    static Checked<Reductions> of(DiffusionEquation equation) {
        Attachment<ModelScan> key =
                new Attachment<>(ModelScan.class, equation.fields().operator().name());
        return equation.chunk().attachment(key, () -> new ModelScan(equation)).found;
    }

    private Reductions measureCuts() {
        Reductions measures = new Reductions();
        geometry.report((tally, index, amount, firstCell) -> {
            switch (tally) {
                case EXCESS -> {
                    measures.add(Measure.MATERIAL_VOLUME, index, amount);
                    measures.raise(Measure.FIRST_CELL, index, new Extreme(0, firstCell));
                }
                case STRAY -> measures.add(Measure.STRAY_VOLUME, index, amount);
                case PIECES -> measures.add(Measure.REGION_SHOWN, index, amount);
            }
        });
        return measures;
    }

    private void measureTile(Box tile, int[] regions, Reductions measures) {
        char[] labels = geometry.materials().read(tile);
        measureMaterials(tile, labels, measures);
        for (int n : regions) {
            Region region = model.regions().get(n);
            Integer material = region.material();
            boolean warms = region.initialTemperature() != null;
            int index = n;
            geometry.placed().footprint(n).scan(tile, new Footprint.CellVisitor() {
                @Override
                public void inside(int from, int to) {
                    for (int at = from; at < to; at = LabelMap.endOfRun(labels, at, to)) {
                        if ((material != null && labels[at] == PlacedModel.label(material))
                                || (warms && PlacedModel.isSolid(labels[at]))) {
                            measures.sum(Measure.REGION_SHOWN, index).add(1);
                            return;
                        }
                    }
                }

                @Override
                public void cut(Body body, int at) {
                    if (warms) {
                        inside(at, at + 1);
                    }
                }
            });
        }
    }

    private void measureMaterials(Box tile, char[] labels, Reductions measures) {
        Grid grid = model.grid();
        double[] widths = CellMetrics.along(tile, Axis.X, cell -> CellMetrics.measure(grid, Axis.X, cell));
        boolean isEven = DoubleStream.of(widths).allMatch(width -> width == widths[0]);
        ExactSum[] volumes = new ExactSum[PlacedModel.label(model.materials().size())];
        tile.rowStarts().forEach((i, j, k, row) -> {
            double area = grid.spacing(Axis.Y).width(j) * grid.spacing(Axis.Z).width(k);
            int start = row * widths.length;
            int to;
            for (int from = start; from < start + widths.length; from = to) {
                char label = labels[from];
                to = isEven ? LabelMap.endOfRun(labels, from, start + widths.length) : from + 1;
                if (volumes[label] == null) {
                    volumes[label] = measures.sum(Measure.MATERIAL_VOLUME, PlacedModel.material(label));
                    measures.raise(Measure.FIRST_CELL, PlacedModel.material(label), new Extreme(0, tile.cell(from)));
                }
                volumes[label].add(area * widths[from - start], to - from);
            }
        });
    }

    private void measureRegions(Reductions measures) {
        Chunk chunk = equation.chunk();
        for (int n = 0; n < model.regions().size(); n++) {
            Region region = model.regions().get(n);
            Box part = geometry.reach(n).intersect(chunk.own());
            if (!part.isEmpty() && (region.name() != null || region.power() != null || region.source() != null)) {
                measures.add(
                        Measure.REGION_VOLUME,
                        n,
                        chunk.sums(part, geometry.volumeIn(n)).get(0));
            }
        }
    }

    private Reductions measureBoundaries() {
        return equation.boundaries().reduce(measures -> (condition, faces, firstCell) -> {
            ExactSum area = measures.sum(Measure.BOUNDARY_AREA, faces.boundary());
            faces.own().stream().forEach(face -> {
                // For its faults.
                condition.robin(face, 0);
                area.add(faces.areas()[face]);
            });
        });
    }
}
