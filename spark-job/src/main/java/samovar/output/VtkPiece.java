package samovar.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.physics.Legend;
import samovar.physics.Variable;
import samovar.zarr.ArrayWriter.Elements;

/**
 * A box of cells as a VTK XML rectilinear grid. Its arrays are appended raw, each behind its length, so they are
 * written a tile at a time. An axis that the grid leaves out is flat: its cells are lines or rectangles.
 */
record VtkPiece(Grid grid, Box box, List<Variable> variables, Legend legend) {
    /** One array of cell data: a variable, or the heat flux as a vector, whose components on absent axes are 0. */
    private record Column(String name, List<Variable> parts, int components) {
        Elements elements() {
            return parts.contains(Variable.MATERIAL) ? Elements.LABELS : Elements.DOUBLES;
        }

        String attributes() {
            return describe(name, elements() == Elements.LABELS ? "Int16" : "Float64", components);
        }
    }

    /** A VTK XML document of a type, up to and including the start tag of its root. */
    static String opening(String type) {
        return "<?xml version=\"1.0\"?>\n<VTKFile type=\"" + type
                + "\" version=\"1.0\" byte_order=\"LittleEndian\" header_type=\"UInt64\">\n";
    }

    /** The first and last point on each axis. */
    String extent() {
        return Axis.ALL.stream()
                .map(axis -> box.lo().get(axis) + " " + lastPoint(axis))
                .collect(Collectors.joining(" "));
    }

    /** The XML attributes of each array of cell data. */
    List<String> cellArrays() {
        return columns().stream().map(Column::attributes).toList();
    }

    static List<String> coordinateArrays() {
        return Axis.ALL.stream()
                .map(axis -> describe(axis.label(), "Float64", 1))
                .toList();
    }

    void write(OutputStream out, double time, BiFunction<Variable, Box, double[]> source) throws IOException {
        out.write(header(time).getBytes(StandardCharsets.UTF_8));
        for (Column column : columns()) {
            writeLength(out, bytes(column));
            for (Box tile : Chunk.tiles(box)) {
                out.write(column.elements().encode(interleaved(column, tile, source)));
            }
        }
        for (Axis axis : Axis.ALL) {
            writeLength(out, bytes(axis));
            out.write(Elements.DOUBLES.encode(IntStream.rangeClosed(box.lo().get(axis), lastPoint(axis))
                    .mapToDouble(grid.spacing(axis)::edge)
                    .toArray()));
        }
        out.write("\n</AppendedData>\n</VTKFile>\n".getBytes(StandardCharsets.UTF_8));
    }

    private String header(double time) {
        StringBuilder xml = new StringBuilder(opening("RectilinearGrid"))
                .append("<RectilinearGrid WholeExtent=\"" + extent() + "\">\n<FieldData>\n")
                .append("<DataArray Name=\"TimeValue\" type=\"Float64\" NumberOfTuples=\"1\" format=\"ascii\">")
                .append(time + "</DataArray>\n</FieldData>\n")
                .append("<Piece Extent=\"" + extent() + "\">\n<CellData Scalars=\"" + legend.label(Variable.TEMPERATURE)
                        + "\">\n");
        long offset = 0;
        for (Column column : columns()) {
            xml.append(appended(column.attributes(), offset));
            offset += Long.BYTES + bytes(column);
        }
        xml.append("</CellData>\n<Coordinates>\n");
        for (Axis axis : Axis.ALL) {
            xml.append(appended(coordinateArrays().get(axis.ordinal()), offset));
            offset += Long.BYTES + bytes(axis);
        }
        return xml + "</Coordinates>\n</Piece>\n</RectilinearGrid>\n<AppendedData encoding=\"raw\">\n_";
    }

    private List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        List<Variable> flux = grid.axes().stream().map(Variable::heatFlux).toList();
        variables.stream()
                .filter(variable -> !flux.contains(variable))
                .forEach(scalar -> columns.add(new Column(legend.label(scalar), List.of(scalar), 1)));
        if (variables.containsAll(flux)) {
            columns.add(new Column(legend.flux(), flux, Axis.ALL.size()));
        }
        return columns;
    }

    private static double[] interleaved(Column column, Box tile, BiFunction<Variable, Box, double[]> source) {
        double[] tuples = new double[column.components * tile.length()];
        for (int component = 0; component < column.parts.size(); component++) {
            double[] values = source.apply(column.parts.get(component), tile);
            for (int at = 0; at < values.length; at++) {
                tuples[column.components * at + component] = values[at];
            }
        }
        return tuples;
    }

    private int lastPoint(Axis axis) {
        return grid.axes().contains(axis) ? box.hi().get(axis) : 0;
    }

    private long bytes(Column column) {
        return box.cells() * column.components * column.elements().bytes();
    }

    private long bytes(Axis axis) {
        return Double.BYTES * (lastPoint(axis) + 1L - box.lo().get(axis));
    }

    private static String describe(String name, String type, int components) {
        return "Name=\"" + name + "\" type=\"" + type + "\" NumberOfComponents=\"" + components + "\"";
    }

    private static String appended(String attributes, long offset) {
        return "<DataArray " + attributes + " format=\"appended\" offset=\"" + offset + "\"/>\n";
    }

    private static void writeLength(OutputStream out, long bytes) throws IOException {
        out.write(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(bytes)
                .array());
    }
}
