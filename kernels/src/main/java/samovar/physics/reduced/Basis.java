package samovar.physics.reduced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.equation.Reductions;
import samovar.reduce.ExactSum;

/**
 * A chunk's part of the fields that span a reduced model. They grow in number, so the host keeps them, block after block of
 * {@link samovar.grid.Shape#block}: a sum inside a block then has the same shape on any layout. Void blocks take no room.
 */
final class Basis {
    static final Attachment<Basis> KEY = Attachment.of(Basis.class);

    /** Small blocks share arrays of about so many cells. */
    private static final int GROUP_CELLS = 4096;

    /**
     * Some blocks, and each field's values on them.
     *
     * @param places where each value lies in an array over the box
     * @param ends where each block's values end
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record BlockGroup(Box box, int[] places, int[] ends, List<double[]> fields) {
        static BlockGroup of(Box box, Index block, double[] isSolid) {
            List<int[]> blocks = box.tiles(block).stream()
                    .map(part -> IntStream.range(0, part.length())
                            .map(at -> box.offset(part.cell(at)))
                            .toArray())
                    .filter(places -> Arrays.stream(places).anyMatch(place -> isSolid[place] > 0))
                    .toList();
            int[] ends = blocks.stream().mapToInt(places -> places.length).toArray();
            Arrays.parallelPrefix(ends, Integer::sum);
            return new BlockGroup(
                    box, blocks.stream().flatMapToInt(Arrays::stream).toArray(), ends, new ArrayList<>());
        }

        double[] read(Chunk chunk, Field field) {
            double[] overBox = chunk.read(field, box);
            double[] values = new double[places.length];
            for (int at = 0; at < values.length; at++) {
                values[at] = overBox[places[at]];
            }
            return values;
        }

        void write(Chunk chunk, Field field, double[] values) {
            double[] overBox = new double[box.length()];
            for (int at = 0; at < values.length; at++) {
                overBox[places[at]] = values[at];
            }
            chunk.write(field, box, overBox);
        }

        /** Adds each block's products of a field with two others. */
        void multiply(double[] field, double[] first, double[] second, ExactSum withFirst, ExactSum withSecond) {
            int at = 0;
            for (int end : ends) {
                double a = 0;
                double b = 0;
                for (; at < end; at++) {
                    a += field[at] * first[at];
                    b += field[at] * second[at];
                }
                withFirst.add(a);
                withSecond.add(b);
            }
        }
    }

    private final Chunk chunk;
    private final List<BlockGroup> groups;

    Basis(Chunk chunk, Expression solid) {
        this.chunk = chunk;
        Index block = chunk.decomposition().layout().shape().block();
        Box blocks = Box.of(chunk.own().size().ceilDiv(block));
        Index size = blocks.slabSize((int) Math.max(1, GROUP_CELLS / block.product()))
                .times(block);
        this.groups = chunk.own().tiles(size).stream()
                .map(box -> BlockGroup.of(box, block, chunk.read(solid, box)))
                .toList();
    }

    /** Keeps the first so many fields, and adds one after them. */
    void set(int place, Field field) {
        groups.parallelStream().forEach(group -> {
            group.fields.subList(place, group.fields.size()).clear();
            group.fields.add(group.read(chunk, field));
        });
    }

    /** Sets a field's own cells to the sum of the first fields, each times its weight. */
    void combine(double[] weights, Field into) {
        groups.parallelStream().forEach(group -> {
            double[] sum = new double[group.places.length];
            Dense.addRows(weights, group.fields, sum);
            group.write(chunk, into, sum);
        });
    }

    /** Notes the inner products of every field with two others: those with the first, and then those with the second. */
    Reductions products(Enum<?> name, Field first, Field second) {
        return Reductions.over(groups, (group, found) -> {
            double[] firsts = group.read(chunk, first);
            double[] seconds = group.read(chunk, second);
            int count = group.fields.size();
            for (int n = 0; n < count; n++) {
                group.multiply(group.fields.get(n), firsts, seconds, found.sum(name, n), found.sum(name, count + n));
            }
        });
    }
}
