package samovar.physics.connectivity;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.chunk.Message;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.physics.equation.EquationFields;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.reduce.Any;
import samovar.reduce.Done;
import samovar.reduce.Extreme;
import samovar.reduce.Gathered;

/**
 * Gives each cell of a chunk's window the union of the marks of its part: of all the cells that conducting faces join it
 * to, on the whole grid. That is a property of the grid, and so the same on any layout.
 *
 * <p>The marks are left in {@link EquationFields#MARKS}, which is not in a snapshot. A chunk's host keeps about three
 * bytes a cell while the parts are being found. The driver sees none of them.
 */
public final class ConnectedParts {
    /** The marks take this many bits of a label. While parts are being found, the next three say which faces conduct. */
    static final int MARK_BITS = 8;

    private static final Field MARKS = EquationFields.MARKS;
    private static final Attachment<TileForest> TILES = Attachment.of(TileForest.class);
    private static final Attachment<ChunkBorder> BORDER = Attachment.of(ChunkBorder.class);

    /** Brings an operator's conductances up to date, and says which cells have each mark: those where it is above 0. */
    @FunctionalInterface
    public interface Marker extends Serializable {
        /** At most eight, the lowest bit first. */
        List<Expression> marks(Chunk chunk);
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Strip(Box box, char[] marks) implements Serializable {}

    private ConnectedParts() {}

    /** 1 in the cells whose part's marks pass a test, and 0 in the others. */
    public static Expression where(IntPredicate test) {
        return MARKS.lookUp(IntStream.range(0, 1 << MARK_BITS)
                .mapToDouble(marks -> test.test(marks) ? 1 : 0)
                .toArray());
    }

    /** As {@link #find(Chunks, Operator, Marker)}, but in two jobs if the model is {@linkplain #isOnePiece one piece}. */
    public static PartMarks find(Chunks chunks, HeatModel model, Operator operator, Marker marker) {
        if (!isOnePiece(model)) {
            return find(chunks, operator, marker);
        }
        int union = chunks.apply(chunk -> Gathered.of(union(chunk, marker))).items().stream()
                .reduce(0, (a, b) -> a | b);
        chunks.run(chunk -> chunk.assign(MARKS, Expression.of(union)));
        BitSet sets = new BitSet();
        sets.set(union);
        return new PartMarks(sets);
    }

    /** Three jobs, each with a shuffle, and more as parts reach across chunks. */
    public static PartMarks find(Chunks chunks, Operator operator, Marker marker) {
        chunks.exchange(
                chunk -> {
                    flag(chunk, operator, marker);
                    return chunk.attach(TILES, new TileForest(chunk, MARKS)).sides();
                },
                (chunk, messages) -> {
                    chunk.attach(BORDER, chunk.attachment(TILES).border(messages));
                    return Done.DONE;
                });
        Any news = chunks.exchange(
                chunk -> chunk.attachment(BORDER).pairs(),
                (chunk, messages) -> chunk.attachment(BORDER).takePairs(messages));
        while (news.holds()) {
            news = chunks.exchange(
                    chunk -> chunk.attachment(BORDER).marks(),
                    (chunk, messages) -> chunk.attachment(BORDER).takeMarks(messages));
        }
        return chunks.exchange(
                chunk -> {
                    PartMarks found = settle(chunk);
                    List<Message> messages = Halo.messages(chunk, box -> new Strip(box, chunk.readLabels(MARKS, box)));
                    messages.add(new Message(chunk.key(), found));
                    return messages;
                },
                (chunk, messages) -> {
                    Message.contents(messages, Strip.class)
                            .forEach(strip -> chunk.writeLabels(MARKS, strip.box, strip.marks));
                    return Message.contents(messages, PartMarks.class).get(0);
                });
    }

    private static void flag(Chunk chunk, Operator operator, Marker marker) {
        List<Expression> marks = marker.marks(chunk);
        Expression flags = Expression.of(0);
        for (int bit = 0; bit < marks.size(); bit++) {
            flags = flags.plus(Expression.of(1 << bit).where(marks.get(bit)));
        }
        for (Axis axis : Axis.ALL) {
            if (chunk.window().shape().hasFaces(axis)) {
                flags = flags.plus(Expression.of(TileLabels.opening(axis)).where(operator.conductance(axis)));
            }
        }
        chunk.assign(MARKS, flags);
    }

    private static PartMarks settle(Chunk chunk) {
        return chunk.detach(TILES).settle(chunk.detach(BORDER).joins()).parallelStream()
                .map(stretch -> {
                    chunk.writeLabels(MARKS, stretch.box(), stretch.cellMarks());
                    return stretch.partMarks();
                })
                .reduce(PartMarks::merge)
                .orElseThrow();
    }

    private static int union(Chunk chunk, Marker marker) {
        List<Extreme> most = chunk.maxima(marker.marks(chunk).toArray(Expression[]::new));
        return IntStream.range(0, most.size())
                .map(bit -> most.get(bit).value() <= 0 ? 0 : 1 << bit)
                .sum();
    }

    /** Whether the model alone shows that every face conducts. */
    public static boolean isOnePiece(HeatModel model) {
        return model.regions().stream().noneMatch(ConnectedParts::paintsVoid)
                && model.contacts().stream().allMatch(contact -> contact.conductance() > 0)
                && model.materials().stream()
                        .flatMap(material -> material.conductivity().stream())
                        .allMatch(k -> k instanceof Quantity.Constant constant && constant.value() > 0);
    }

    private static boolean paintsVoid(Region region) {
        return region.solid() instanceof Solid.Image image
                ? image.labels().containsValue(Material.VOID)
                : Integer.valueOf(Material.VOID).equals(region.material());
    }
}
