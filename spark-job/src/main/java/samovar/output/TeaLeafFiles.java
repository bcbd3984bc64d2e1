package samovar.output;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.physics.tealeaf.TeaLeafProblem;
import samovar.storage.Location;

/** The names of the files that TeaLeaf writes, and its legacy VTK file of one chunk. */
public final class TeaLeafFiles {
    public static final String LOG = "tea.out";
    public static final String VISIT = "tea.visit";

    private TeaLeafFiles() {}

    /** The name of a chunk's dump. Chunks are counted from 1, x fastest. */
    public static String dumpName(Layout layout, Index key, int step) {
        int number = Box.of(layout.counts()).offset(key.x(), key.y(), key.z()) + 1;
        return String.format(Locale.ROOT, "tea.%05d.%05d.vtk", number, step);
    }

    static boolean includes(String name) {
        return name.equals(LOG) || name.equals(VISIT) || name.matches("tea\\.\\d{5,}\\.\\d{5,}\\.vtk");
    }

    /** Writes a chunk's own cells, a tile at a time, with the digits that give every double back. */
    public static void dump(Chunk chunk, TeaLeafProblem problem, Location folder, int step) {
        String name = dumpName(chunk.decomposition().layout(), chunk.key(), step);
        try (TextOutput out = new TextOutput(folder.child(name))) {
            out.line("# vtk DataFile Version 3.0\nvtk output\nASCII\nDATASET RECTILINEAR_GRID");
            vertices(out, problem.grid(), chunk.own());
            long cells = chunk.own().cells();
            out.line("CELL_DATA " + cells + "\nFIELD FieldData 3");
            out.line("density 1 " + cells + " double");
            chunk.ownTiles().forEach(tile -> values(out, problem.densities(tile)));
            out.line("energy 1 " + cells + " double");
            chunk.ownTiles().forEach(tile -> values(out, energies(chunk, problem, tile)));
            out.line("temperature 1 " + cells + " double");
            chunk.ownTiles().forEach(tile -> values(out, chunk.read(Field.U, tile)));
        }
    }

    private static void vertices(TextOutput out, Grid grid, Box own) {
        Index counts = Index.of(axis -> grid.axes().contains(axis) ? own.size().get(axis) + 1 : 1);
        out.line("DIMENSIONS " + counts.x() + " " + counts.y() + " " + counts.z());
        for (Axis axis : Axis.ALL) {
            out.line(axis.name() + "_COORDINATES " + counts.get(axis) + " double");
            if (grid.axes().contains(axis)) {
                IntStream.rangeClosed(own.lo().get(axis), own.hi().get(axis))
                        .forEach(
                                i -> out.line(Double.toString(grid.spacing(axis).edge(i))));
            } else {
                out.line("0");
            }
        }
    }

    /** e = u/ρ. */
    private static double[] energies(Chunk chunk, TeaLeafProblem problem, Box tile) {
        double[] densities = problem.densities(tile);
        double[] values = chunk.read(Field.U, tile);
        for (int at = 0; at < values.length; at++) {
            values[at] /= densities[at];
        }
        return values;
    }

    private static void values(TextOutput out, double[] values) {
        out.line(DoubleStream.of(values).parallel().mapToObj(Double::toString).collect(Collectors.joining("\n")));
    }
}
