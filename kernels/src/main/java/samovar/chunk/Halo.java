package samovar.chunk;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Window;
import samovar.reduce.Done;

/**
 * The exchange of some fields' halos, in one shuffle: {@link #strips} is its first half and {@link #fill} its second.
 * Strips are routed by intersecting boxes, so corners, periodic seams and chunks thinner than the halo need no cases
 * of their own. Beyond a wall there is nothing to exchange.
 *
 * @param depth how far beyond its own cells each chunk is brought up to date, if its window reaches that far
 */
public record Halo(List<Field> fields, Index depth) implements Serializable {
    private static final Index WHOLE_WINDOW = new Index(1 << 29, 1 << 29, 1 << 29);

    /** The exchange that brings these fields up to date on every whole window. */
    public static Halo of(Field... fields) {
        return new Halo(List.of(fields), WHOLE_WINDOW);
    }

    /** A message about each box of another chunk's window that this chunk owns. */
    public static List<Message> messages(Chunk chunk, Function<Box, Serializable> content) {
        return of().route(chunk, content);
    }

    /** Both halves, and nothing else. One job, with a shuffle. */
    public void exchange(Chunks chunks) {
        exchangeAfter(chunks, chunk -> {});
    }

    /** The same, after some work in the same job. */
    public void exchangeAfter(Chunks chunks, Chunks.Action work) {
        chunks.exchange(
                chunk -> {
                    work.run(chunk);
                    return strips(chunk);
                },
                (chunk, messages) -> {
                    fill(chunk, messages);
                    return Done.DONE;
                });
    }

    /** The strips of the fields that other chunks need from this one. More messages may be added to the list. */
    public List<Message> strips(Chunk chunk) {
        List<Message> messages = new ArrayList<>();
        for (Field field : fields) {
            messages.addAll(route(chunk, box -> new HaloStrip(field, box, chunk.read(field, box))));
        }
        return messages;
    }

    /** Writes the strips among these messages, and throws unless they are exactly enough for the halo. */
    public void fill(Chunk chunk, List<Message> messages) {
        long cells = needed(chunk.decomposition(), chunk.key()).stream()
                .mapToLong(Box::cells)
                .sum();
        long missing = fields.size() * (cells - chunk.own().cells());
        for (HaloStrip strip : Message.contents(messages, HaloStrip.class)) {
            if (fields.contains(strip.field())) {
                chunk.write(strip.field(), strip.box(), strip.values());
                missing -= strip.box().cells();
            }
        }
        if (missing != 0) {
            throw new IllegalStateException(
                    "the halo of chunk " + chunk.key() + " lacks " + missing + " values of " + fields);
        }
    }

    private List<Message> route(Chunk chunk, Function<Box, Serializable> content) {
        return Message.route(chunk, key -> needed(chunk.decomposition(), key), content);
    }

    /** The boxes of a chunk's window that lie within the depth, its own cells among them. */
    private List<Box> needed(Decomposition decomposition, Index key) {
        Window held = decomposition.window(key);
        Window wanted = Window.around(decomposition.layout().shape(), held.own(), depth, Index.ONE);
        return held.pieces().stream()
                .flatMap(
                        piece -> wanted.pieces().stream().map(part -> part.box().intersect(piece.box())))
                .toList();
    }
}
