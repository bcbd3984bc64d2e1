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

    /**
     * A strip without its values. {@link LocalChunks} copies them straight into a receiver in the same JVM, for which
     * this is then the receipt, and sends any other a {@link HaloStrip}.
     */
    record Transfer(Field field, Box box) implements Serializable {}

    /** A chunk's part in the exchanges to one depth: the boxes that it sends, and the cells that it gets. */
    private record Routes(List<Message> boxes, long haloCells) {}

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

    /**
     * The strips of the fields that other chunks need from this one. They take the values that the sender leaves behind.
     * More messages may be added to the list.
     */
    public List<Message> strips(Chunk chunk) {
        List<Message> messages = new ArrayList<>();
        for (Field field : fields) {
            messages.addAll(route(chunk, box -> new Transfer(field, box)));
        }
        return messages;
    }

    /**
     * Writes the strips among these messages, and throws unless they are exactly enough for the halo. A receiver begins
     * with this, since those from its own JVM are already in place.
     */
    public void fill(Chunk chunk, List<Message> messages) {
        long missing = fields.size() * routes(chunk).haloCells;
        for (Message message : messages) {
            if (message.content() instanceof HaloStrip strip && fields.contains(strip.field())) {
                chunk.write(strip.field(), strip.box(), strip.values());
                missing -= strip.box().cells();
            } else if (message.content() instanceof Transfer done && fields.contains(done.field)) {
                missing -= done.box.cells();
            }
        }
        if (missing != 0) {
            throw new IllegalStateException(
                    "the halo of chunk " + chunk.key() + " lacks " + missing + " values of " + fields);
        }
    }

    private List<Message> route(Chunk chunk, Function<Box, Serializable> content) {
        List<Message> messages = new ArrayList<>();
        routes(chunk).boxes.forEach(way -> messages.add(new Message(way.to(), content.apply((Box) way.content()))));
        return messages;
    }

    /** Finding them takes a look at every chunk's window, so they are kept. */
    private Routes routes(Chunk chunk) {
        Decomposition cuts = chunk.decomposition();
        return chunk.attachment(
                new Attachment<>(Routes.class, depth.toString()),
                () -> new Routes(
                        Message.route(chunk, key -> needed(cuts, key), box -> box),
                        needed(cuts, chunk.key()).stream().mapToLong(Box::cells).sum()
                                - chunk.own().cells()));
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
