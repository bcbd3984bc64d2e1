package samovar.physics.connectivity;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import samovar.chunk.Chunk;
import samovar.chunk.Message;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Layout;

/** The parts of one chunk's own cells: tiles labelled in parallel, and joined where they touch. */
final class TileForest {
    /** The root of each cell in a chunk's last layer along an axis, for the chunk beyond it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Layer(Axis axis, Box layer, long[] roots) implements Serializable {}

    /** Tiles that follow one another along x. */
    record Stretch(Box box, List<TileLabels> tiles) {
        static Stretch label(Box box, Index size, char[] flags) {
            List<TileLabels> tiles = new ArrayList<>();
            for (Box tile : box.tiles(size)) {
                char[] own = new char[tile.length()];
                Box.copy(flags, box, own, tile);
                tiles.add(new TileLabels(tile, own));
            }
            return new Stretch(box, tiles);
        }

        /** The marks of each cell's part, over the box. */
        char[] cellMarks() {
            char[] marks = new char[box.length()];
            tiles.forEach(tile -> tile.markCells(marks, box));
            return marks;
        }

        PartMarks partMarks() {
            return tiles.stream()
                    .map(TileLabels::partMarks)
                    .reduce(PartMarks::merge)
                    .orElseThrow();
        }
    }

    private record Pair(long first, long second) {}

    /** Each transfer to or from a card has a cost of its own. */
    private static final int TILES_MOVED_TOGETHER = 16;

    private final Layout layout;
    private final Index key;
    private final int number;
    private final Box lattice;
    private final List<Stretch> stretches;
    private final List<TileLabels> tiles;
    private final Joins inner;

    TileForest(Chunk chunk, Field flags) {
        layout = chunk.decomposition().layout();
        key = chunk.key();
        number = Box.of(layout.counts()).offset(key.x(), key.y(), key.z());
        Index size = TileLabels.size(chunk.own());
        lattice = Box.of(chunk.own().size().ceilDiv(size));
        stretches = chunk.own().tiles(size.with(Axis.X, TILES_MOVED_TOGETHER * size.x())).parallelStream()
                .map(box -> Stretch.label(box, size, chunk.readLabels(flags, box)))
                .toList();
        tiles = stretches.stream().flatMap(stretch -> stretch.tiles.stream()).toList();
        inner = new Joins(Axis.ALL.stream()
                .flatMap(axis -> lattice.with(axis, 1, lattice.hi().get(axis)).indices().parallelStream()
                        .map(place -> pairsBelow(place, axis))
                        .toList()
                        .stream())
                .toList());
    }

    /** A {@link Layer} for the next chunk along each axis, which across a periodic seam may be this one. */
    List<Message> sides() {
        List<Message> messages = new ArrayList<>();
        for (Axis axis : Axis.ALL) {
            int next = (key.get(axis) + 1) % layout.counts().get(axis);
            if (next > 0 || layout.shape().wraps(axis)) {
                messages.add(new Message(key.with(axis, next), highSide(axis)));
            }
        }
        return messages;
    }

    /** Takes the {@link #sides} of the chunks before this one. */
    ChunkBorder border(List<Message> messages) {
        return new ChunkBorder(
                Box.of(layout.counts()),
                number,
                Message.contents(messages, Layer.class).stream()
                        .map(this::pairsWith)
                        .toList());
    }

    /** The pairs of roots that touch across this chunk's low side, each once. */
    private long[] pairsWith(Layer side) {
        Axis axis = side.axis();
        int layer = side.layer().lo().get(axis);
        Set<Pair> pairs = new HashSet<>();
        for (Index place : lattice.with(axis, 0, 1).indices()) {
            int tile = tileAt(place);
            Box facing = tiles.get(tile).box().with(axis, layer, layer + 1);
            long[] beyond = new long[facing.length()];
            Box.copy(side.roots(), side.layer(), beyond, facing);
            long[] touching = pairs(tile, axis, beyond);
            for (int n = 0; n < touching.length; n += 2) {
                pairs.add(new Pair(inner.root(touching[n]), touching[n + 1]));
            }
        }
        return pairs.stream()
                .flatMapToLong(pair -> LongStream.of(pair.first, pair.second))
                .toArray();
    }

    /** Gives every part the marks of all that it is joined to, and returns the tiles. */
    List<Stretch> settle(Joins betweenChunks) {
        betweenChunks.forEach((node, root) -> {
            if (Node.chunk(node) == number) {
                addMarks(node, Node.marks(root));
            }
        });
        inner.forEach((node, root) -> addMarks(node, Node.marks(betweenChunks.root(root))));
        return stretches;
    }

    private Layer highSide(Axis axis) {
        Box own = layout.own(key);
        Box layer = own.with(axis, own.hi().get(axis) - 1, own.hi().get(axis));
        long[] roots = new long[layer.length()];
        int count = lattice.hi().get(axis);
        lattice.with(axis, count - 1, count).indices().parallelStream().forEach(place -> {
            int tile = tileAt(place);
            long[] side =
                    LongStream.of(nodes(tile, axis, true)).map(inner::root).toArray();
            Box.copy(side, tiles.get(tile).side(axis, true), roots, layer);
        });
        return new Layer(axis, layer, roots);
    }

    private long[] pairsBelow(Index place, Axis axis) {
        return pairs(tileAt(place), axis, nodes(tileAt(place.with(axis, place.get(axis) - 1)), axis, true));
    }

    /** The nodes of a tile's low side that touch those beyond it, each followed by the one that it touches. */
    private long[] pairs(int tile, Axis axis, long[] beyond) {
        long[] here = nodes(tile, axis, false);
        BitSet doors = tiles.get(tile).doors(axis);
        return doors.stream()
                .filter(at -> at == 0 || !doors.get(at - 1) || here[at] != here[at - 1] || beyond[at] != beyond[at - 1])
                .mapToObj(at -> new Pair(here[at], beyond[at]))
                .distinct()
                .flatMapToLong(pair -> LongStream.of(pair.first, pair.second))
                .toArray();
    }

    private long[] nodes(int place, Axis axis, boolean high) {
        TileLabels tile = tiles.get(place);
        Box side = tile.side(axis, high);
        long[] nodes = new long[side.length()];
        side.forEach((i, j, k, at) -> {
            int label = tile.label(i, j, k);
            nodes[at] = Node.of(number, place, label, tile.marks(label));
        });
        return nodes;
    }

    private void addMarks(long node, byte marks) {
        tiles.get(Node.tile(node)).addMarks(Node.label(node), marks);
    }

    private int tileAt(Index place) {
        return lattice.offset(place.x(), place.y(), place.z());
    }
}
