package samovar.physics.reduced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.equation.Reductions;
import samovar.reduce.ExactSum;

/**
 * A chunk's part of the fields that span a reduced model. They grow in number, so the host keeps them, block by block of
 * {@link samovar.grid.Shape#block}: a sum inside a block then has the same shape on any layout. Void blocks take no room.
 */
final class Basis {
    static final Attachment<Basis> KEY = Attachment.of(Basis.class);

    /** A block, and each field's values over it. */
    private record Piece(Box box, List<double[]> fields) {}

    /** Blocks that cross the bus together. */
    private record Strip(Box box, List<Piece> pieces) {}

    private final Chunk chunk;
    private final List<Strip> strips;
    private int size;

    Basis(Chunk chunk, Expression solid) {
        this.chunk = chunk;
        Index block = chunk.decomposition().layout().shape().block();
        this.strips = chunk.own().tiles(block.with(Axis.X, 16 * block.x())).stream()
                .map(box -> {
                    double[] isSolid = chunk.read(solid, box);
                    return new Strip(
                            box,
                            box.tiles(block).stream()
                                    .filter(part -> Arrays.stream(cut(isSolid, box, part))
                                            .anyMatch(cell -> cell > 0))
                                    .map(part -> new Piece(part, new ArrayList<>()))
                                    .toList());
                })
                .toList();
    }

    /** Keeps the first so many fields, and adds one after them. */
    void set(int place, Field field) {
        size = place + 1;
        strips.parallelStream().forEach(strip -> {
            double[] values = chunk.read(field, strip.box);
            for (Piece piece : strip.pieces) {
                piece.fields.subList(place, piece.fields.size()).clear();
                piece.fields.add(cut(values, strip.box, piece.box));
            }
        });
    }

    /** Sets a field's own cells to the sum of the first fields, each times its weight. */
    void combine(double[] weights, Field into) {
        strips.parallelStream().forEach(strip -> {
            double[] values = new double[strip.box.length()];
            for (Piece piece : strip.pieces) {
                double[] sum = new double[piece.box.length()];
                Dense.addRows(weights, piece.fields, sum);
                Box.copy(sum, piece.box, values, strip.box);
            }
            chunk.write(into, strip.box, values);
        });
    }

    /** Notes the inner products of every field with two others: those with the first, and then those with the second. */
    Reductions products(Enum<?> name, Field first, Field second) {
        return Reductions.over(strips, (strip, found) -> {
            double[] firsts = chunk.read(first, strip.box);
            double[] seconds = chunk.read(second, strip.box);
            ExactSum[] sums = new ExactSum[2 * size];
            Arrays.setAll(sums, n -> found.sum(name, n));
            for (Piece piece : strip.pieces) {
                double[] a = cut(firsts, strip.box, piece.box);
                double[] b = cut(seconds, strip.box, piece.box);
                for (int n = 0; n < size; n++) {
                    double[] field = piece.fields.get(n);
                    double withA = 0;
                    double withB = 0;
                    for (int at = 0; at < field.length; at++) {
                        withA += field[at] * a[at];
                        withB += field[at] * b[at];
                    }
                    sums[n].add(withA);
                    sums[size + n].add(withB);
                }
            }
        });
    }

    /** Every field's value at a solid cell of the chunk's own. */
    double[] at(Index cell) {
        Piece piece = strips.stream()
                .filter(strip -> strip.box.contains(cell))
                .flatMap(strip -> strip.pieces.stream())
                .filter(part -> part.box.contains(cell))
                .findAny()
                .orElseThrow();
        return piece.fields.stream()
                .mapToDouble(field -> field[piece.box.offset(cell)])
                .toArray();
    }

    private static double[] cut(double[] values, Box whole, Box part) {
        double[] inPart = new double[part.length()];
        Box.copy(values, whole, inPart, part);
        return inPart;
    }
}
