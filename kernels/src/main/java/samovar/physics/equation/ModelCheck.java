package samovar.physics.equation;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.geometry.Footprint;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.Boundary;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Probe;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.reduce.Extreme;

/** Refuses a model for what its {@link ModelScan} found, causes before their effects. */
record ModelCheck(
        HeatModel model, Reductions measures, @Nullable Fault fault) {
    /** A cell melts or dissolves as one material, so at most this share of a material may be in doubt. */
    private static final double MOST_STRAYS = 0.01;

    void check() {
        model.regions().forEach(this::checkSize);
        checkPainting();
        IntStream.range(0, model.regions().size()).forEach(this::checkRegion);
        if (model.isPartitioned()) {
            IntStream.range(0, model.materials().size()).forEach(this::checkPartition);
        }
        if (model.timing() != null) {
            IntStream.range(0, model.materials().size()).forEach(this::checkCapacity);
        }
        // What depends on T is left to the first use, which has the temperatures that count.
        if (fault != null && !fault.followsTemperature()) {
            throw fault.refusal();
        }
        IntStream.range(0, model.boundaries().size()).forEach(this::checkBoundary);
        IntStream.range(0, model.probes().size()).forEach(this::checkProbe);
    }

    private void checkPainting() {
        first(PlacedModel.UNLABELLED).ifPresent(this::refuseLabel);
        first(PlacedModel.UNPAINTED).ifPresent(cell -> {
            throw model.regionsOrigin()
                    .refuse(
                            describe(cell)
                                    + " has no material; begin with a region that has a material, which may be void, and no shape");
        });
        if (IntStream.range(0, model.materials().size()).noneMatch(this::isPresent)) {
            throw model.regionsOrigin().refuse("every cell is void; at least one must have a material");
        }
    }

    /** An image paints every cell, so the last is the one at fault. */
    private void refuseLabel(Index cell) {
        for (int n = model.regions().size() - 1; n >= 0; n--) {
            if (model.regions().get(n).solid() instanceof Solid.Image image) {
                double label = image.raster().read(Box.around(cell))[0];
                throw image.origin()
                        .refuse("the label "
                                + (label == (long) label ? Long.toString((long) label) : Double.toString(label))
                                + " of " + describe(cell) + " has no material; those that have one are "
                                + image.labels().keySet().stream().sorted().toList());
            }
        }
    }

    private void checkRegion(int n) {
        Region region = model.regions().get(n);
        boolean hasVolume = measures.total(ModelScan.Measure.REGION_VOLUME, n) > 0;
        boolean heats = region.power() != null || region.source() != null;
        boolean paints = region.material() != null || region.initialTemperature() != null;
        if (heats || !paints) {
            if (!hasVolume && (heats || !(region.solid() instanceof Solid.Image))) {
                throw region.origin()
                        .refuse("has no effect on any cell: " + whyNoEffect(region, "it holds no solid cell"));
            }
        } else if (measures.total(ModelScan.Measure.REGION_SHOWN, n) == 0 && !isBackground(n)) {
            throw region.origin()
                    .refuse("has no effect on any cell: "
                            + whyNoEffect(region, "other regions paint over all of it, and the last one listed wins"));
        }
    }

    /** The first region may be there just to leave no cell out, and an image shows its labels' materials. */
    private boolean isBackground(int n) {
        Solid solid = model.regions().get(n).solid();
        return solid instanceof Solid.Image || (n == 0 && solid instanceof Solid.Everywhere);
    }

    private String whyNoEffect(Region region, String otherwise) {
        return new Footprint(model.grid(), region.solid()).bounds().isEmpty()
                ? "it lies outside the grid, which spans " + extent()
                : otherwise;
    }

    /** A curved surface is taken as flat within a cell, so a shape that fits inside one is beyond the grid. */
    private void checkSize(Region region) {
        double cells = region.material() == null ? 1 : new Footprint(model.grid(), region.solid()).cellsAcross();
        if (cells < 1 - 1e-9) {
            throw region.origin()
                    .refuse("is only " + CellMetrics.describe(cells)
                            + " cells across, and a curved shape needs at least 1; make the cells there "
                            + (int) Math.ceil(1 / cells) + " times finer, or leave grid.cells out to have them chosen");
        }
    }

    private void checkCapacity(int n) {
        Material material = model.materials().get(n);
        if (isPresent(n) && (material.density() == null || material.specificHeat() == null)) {
            throw material.origin().refuse("has no heat capacity; a transient case needs density and specific-heat");
        }
        double strays = strays(n);
        if (material.melting() != null && strays > MOST_STRAYS) {
            throw material.origin()
                    .refuse("melts, but " + CellMetrics.describe(Math.rint(100 * strays))
                            + "% of its volume shares cells with"
                            + " a curved layer thinner than a cell, so its latent heat would be wrong; make the cells as"
                            + " fine as that layer is thick, or draw the layer as a contact");
        }
    }

    private void checkPartition(int n) {
        if (strays(n) > MOST_STRAYS) {
            throw model.materials()
                    .get(n)
                    .origin()
                    .refuse(
                            CellMetrics.describe(Math.rint(100 * strays(n)))
                                    + "% of its volume shares cells with a curved layer thinner than a cell,"
                                    + " so its concentration would be wrong; make the cells as fine as that layer is thick, or draw the layer as a contact");
        }
    }

    private double strays(int material) {
        return measures.total(ModelScan.Measure.STRAY_VOLUME, material)
                / measures.total(ModelScan.Measure.MATERIAL_VOLUME, material);
    }

    private void checkBoundary(int n) {
        Boundary boundary = model.boundaries().get(n);
        if (measures.total(ModelScan.Measure.BOUNDARY_AREA, n) > 0) {
            return;
        }
        String reason =
                switch (boundary.face()) {
                    case EXPOSED -> "no solid cell meets void";
                    case ALL -> "no solid cell has a surface";
                    default -> "no solid cell lies on " + boundary.face().label();
                };
        if (boundary.patch() != null) {
            reason += " within its box (the grid spans " + extent() + ")";
        }
        if (model.boundaries().stream()
                        .filter(other -> other.face() == boundary.face() || boundary.face() == Face.ALL)
                        .count()
                > 1) {
            reason += ", or other boundaries hide all of it; to combine "
                    + model.diffusant().either("flux, convection and radiation", "flux and convection")
                    + ", give them in one boundary";
        }
        if (boundary.face().axis().filter(model.grid().periodic()::contains).isPresent()) {
            reason = "its axis is periodic, and so has no walls";
        }
        if (boundary.face() == Face.X_MIN
                && model.grid().coordinates().girth(model.grid().spacing(Axis.X).edge(0)) == 0) {
            reason = "the radius is 0 there, so it has no area";
        }
        throw boundary.origin().refuse("has no effect on any cell: " + reason);
    }

    private void checkProbe(int n) {
        Probe probe = model.probes().get(n);
        if (measures.total(ModelScan.Measure.PROBE_CELLS, n) == 0) {
            String point = CellMetrics.describe(
                    probe.at().subList(0, model.grid().axes().size()));
            throw probe.origin()
                    .refuse(point + " lies in void or outside the grid; a probe must be in a solid or on its surface");
        }
    }

    private boolean isPresent(int material) {
        return measures.total(ModelScan.Measure.MATERIAL_VOLUME, material) > 0;
    }

    private Optional<Index> first(int mark) {
        return measures.maximum(ModelScan.Measure.FIRST_CELL, mark).map(Extreme::cell);
    }

    private String describe(Index cell) {
        return CellMetrics.describe(model.grid(), cell);
    }

    private String extent() {
        return model.grid().axes().stream()
                .map(axis -> {
                    Spacing spacing = model.grid().spacing(axis);
                    return axis.label() + " = " + CellMetrics.describe(spacing.edge(0)) + " to "
                            + CellMetrics.describe(spacing.edge(spacing.cells()));
                })
                .collect(Collectors.joining(", "));
    }
}
