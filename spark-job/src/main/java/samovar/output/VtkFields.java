package samovar.output;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.physics.Legend;
import samovar.physics.Problem;
import samovar.physics.Variable;
import samovar.reduce.Done;
import samovar.storage.Location;

/** Writes frames as VTK XML: each chunk its own piece, then the index of the pieces, and last the series. One job each. */
public final class VtkFields implements Consumer<Frame> {
    static final String SERIES = "fields.pvd";
    static final String FRAMES = "fields-vtk";

    private final List<Variable> variables;
    private final Location folder;
    private final Executor series;

    /** @param series runs the updates of the series. It may skip one for a later one */
    public VtkFields(List<Variable> variables, Location folder, Executor series) {
        this.series = series;
        this.variables = variables;
        this.folder = folder;
    }

    @Override
    public void accept(Frame frame) {
        Location frames = folder.child(FRAMES);
        writePieces(frame, variables, frames);
        frames.child(indexName(frame.number())).replace(index(frame));
        List<Double> times = frame.times();
        series.execute(() -> folder.child(SERIES).replace(series(times)));
    }

    private static void writePieces(Frame frame, List<Variable> variables, Location frames) {
        Problem problem = frame.problem();
        double time = frame.time();
        int number = frame.number();
        frame.chunks().apply(chunk -> {
            VtkPiece piece = new VtkPiece(problem.grid(), chunk.own(), variables, problem.legend());
            frames.child(pieceName(number, problem.grid(), chunk.own()))
                    .replace(out -> piece.write(out, time, (variable, box) -> problem.read(chunk, variable, box)));
            return Done.DONE;
        });
    }

    private String index(Frame frame) {
        Grid grid = frame.problem().grid();
        Layout layout = frame.chunks().decomposition().layout();
        Legend legend = frame.problem().legend();
        VtkPiece whole = new VtkPiece(grid, grid.shape().box(), variables, legend);
        StringBuilder xml = new StringBuilder(VtkPiece.opening("PRectilinearGrid"))
                .append("<PRectilinearGrid WholeExtent=\"" + whole.extent() + "\" GhostLevel=\"0\">\n")
                .append("<PCellData Scalars=\"" + legend.label(Variable.TEMPERATURE) + "\">\n"
                        + declared(whole.cellArrays()) + "</PCellData>\n")
                .append("<PCoordinates>\n" + declared(VtkPiece.coordinateArrays()) + "</PCoordinates>\n");
        for (Index key : layout.keys()) {
            Box own = layout.own(key);
            xml.append("<Piece Extent=\"" + new VtkPiece(grid, own, variables, legend).extent() + "\" Source=\""
                    + pieceName(frame.number(), grid, own) + "\"/>\n");
        }
        return xml + "</PRectilinearGrid>\n</VTKFile>\n";
    }

    private static String declared(List<String> arrays) {
        return arrays.stream().map(array -> "<PDataArray " + array + "/>\n").collect(Collectors.joining());
    }

    private static String series(List<Double> times) {
        StringBuilder xml = new StringBuilder(VtkPiece.opening("Collection")).append("<Collection>\n");
        for (int frame = 0; frame < times.size(); frame++) {
            xml.append("<DataSet timestep=\"" + times.get(frame) + "\" file=\"" + FRAMES + "/" + indexName(frame)
                    + "\"/>\n");
        }
        return xml + "</Collection>\n</VTKFile>\n";
    }

    private static String frameName(int frame) {
        return String.format(Locale.ROOT, "frame_%06d", frame);
    }

    private static String indexName(int frame) {
        return frameName(frame) + ".pvtr";
    }

    /** Named by its cells, so that a frame written again on another layout spoils no piece of the old index. */
    private static String pieceName(int frame, Grid grid, Box own) {
        return grid.axes().stream()
                .map(axis -> axis.label() + own.lo().get(axis) + "-" + own.hi().get(axis))
                .collect(Collectors.joining("_", frameName(frame) + "/", ".vtr"));
    }
}
