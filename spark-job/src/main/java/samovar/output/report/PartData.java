package samovar.output.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.output.picture.Units;
import samovar.output.voxel.Voxels;
import samovar.physics.Diffusant;
import samovar.physics.model.Boundary;

/** What the viewer in part.js reads. */
final class PartData {
    private static final int MOST_NAMES = 200;
    private static final int MOST_LINES = 2048;

    /** The level of no temperature. Twelve bits keep the page small even if the field is noise. */
    private static final int GAP = 0xfff;

    private PartData() {}

    /** The voxels, with the lines of the grid that is solved, which may be finer than the one that they come from. */
    static ObjectNode of(Voxels voxels, Grid grid, Units units) {
        ObjectNode part = Page.JSON.createObjectNode();
        ArrayNode axes = part.putArray("axes");
        for (Axis axis : Axis.ALL) {
            Spacing spacing = grid.spacing(axis);
            DoubleStream edges = voxels.axis(axis).edges(voxels.problem().grid().spacing(axis));
            int lines = spacing.cells() <= MOST_LINES ? spacing.cells() + 1 : 0;
            axes.addObject()
                    .put("name", axis.label())
                    .putPOJO("edges", inUnits(edges, units))
                    .putPOJO("lines", inUnits(IntStream.range(0, lines).mapToDouble(spacing::edge), units));
        }
        part.putPOJO(
                "materials",
                voxels.problem().legend().materials().stream()
                        .limit(MOST_NAMES)
                        .map(Report::shortened)
                        .toList());
        ArrayNode boundaries = part.putArray("boundaries");
        voxels.boundaries().stream()
                .limit(MOST_NAMES)
                .forEach(one -> boundaries
                        .addObject()
                        .put("name", Report.shortened(one.name()))
                        .put("note", describe(one, voxels.problem().legend().diffusant())));
        part.put("labels", Levels.pack(voxels.length(), voxels::label));
        ArrayNode sides = part.putArray("sides");
        Side.ALL.forEach(side -> sides.add(Levels.pack(voxels.length(), voxel -> voxels.boundary(voxel, side))));
        addTemperature(voxels, part);
        return part;
    }

    private static void addTemperature(Voxels voxels, ObjectNode part) {
        DoubleSummaryStatistics range = IntStream.range(0, voxels.length())
                .mapToDouble(voxels::temperature)
                .filter(Double::isFinite)
                .summaryStatistics();
        if (range.getCount() > 0) {
            IntUnaryOperator level = voxel -> Levels.of(voxels.temperature(voxel), range.getMin(), range.getMax(), GAP);
            part.putObject("temperature")
                    .put("low", range.getMin())
                    .put("high", range.getMax())
                    .put("levels", Levels.pack(voxels.length(), level));
        }
    }

    private static double[] inUnits(DoubleStream positions, Units units) {
        return positions.map(position -> position * units.perLength()).toArray();
    }

    private static String describe(Boundary boundary, Diffusant diffusant) {
        return Stream.of(
                        boundary.temperature() == null ? "" : diffusant.quantity(),
                        boundary.flux() == null ? "" : "flux",
                        boundary.convection() == null ? "" : "convection",
                        boundary.radiation() == null ? "" : "radiation",
                        boundary.face().label())
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
