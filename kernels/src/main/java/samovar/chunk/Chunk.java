package samovar.chunk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import samovar.device.Device;
import samovar.device.Field;
import samovar.device.Workspace;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Window;
import samovar.reduce.StepLimit;

/** One task's share of the grid, where it lives: a workspace on a device, addressed here by global cells. */
public final class Chunk implements AutoCloseable {
    /** Small enough that a few arrays over a tile stay in the cache, and in the collector's young space. */
    private static final int TILE_CELLS = 1 << 15;

    private final Decomposition decomposition;
    private final Index key;
    private final Window window;
    private final Workspace workspace;
    private final Map<Class<?>, Object> attachments = new HashMap<>();
    private StepLimit stepLimit = StepLimit.NONE;

    private Chunk(Decomposition decomposition, Index key, Workspace workspace) {
        this.decomposition = decomposition;
        this.key = key;
        this.window = decomposition.window(key);
        this.workspace = workspace;
    }

    /** Opens the chunks with these keys on one device, with every field at zero. */
    public static List<Chunk> open(Device device, Decomposition decomposition, List<Index> keys) {
        List<Workspace> workspaces =
                device.open(keys.stream().map(decomposition::plan).toList());
        List<Chunk> chunks = new ArrayList<>();
        for (int n = 0; n < keys.size(); n++) {
            chunks.add(new Chunk(decomposition, keys.get(n), workspaces.get(n)));
        }
        return chunks;
    }

    public Decomposition decomposition() {
        return decomposition;
    }

    public Index key() {
        return key;
    }

    public Window window() {
        return window;
    }

    public Box own() {
        return window.own();
    }

    public Workspace workspace() {
        return workspace;
    }

    /** The longest time step that this chunk allows. Every solver iteration reports the least over all chunks. */
    public StepLimit stepLimit() {
        return stepLimit;
    }

    public void limitStep(StepLimit limit) {
        stepLimit = limit;
    }

    /** Keeps an object with this chunk, on the host, in place of any other of its class. */
    public void attach(Object attachment) {
        attachments.put(attachment.getClass(), attachment);
    }

    public <T> T attachment(Class<T> type) {
        return type.cast(Objects.requireNonNull(attachments.get(type), type.getName()));
    }

    /** Visits the whole window in small tiles, several at once, so that filling it needs little memory. */
    public void forEachTile(Consumer<Box> visitor) {
        window.pieces().stream().flatMap(piece -> tiles(piece.box()).stream()).toList().parallelStream()
                .forEach(visitor);
    }

    /** The own cells in small tiles, which depend on the layout. */
    public List<Box> ownTiles() {
        return tiles(own());
    }

    /** A box in small tiles, which follow one another in storage order. */
    public static List<Box> tiles(Box box) {
        return box.slabs(TILE_CELLS);
    }

    /** Sets a field on a box that lies in one piece of the window. */
    public void write(Field field, Box box, double[] values) {
        workspace.write(field, local(box), values);
    }

    /** Returns a field on a box that lies in one piece of the window. */
    public double[] read(Field field, Box box) {
        return workspace.read(field, local(box));
    }

    @Override
    public void close() {
        workspace.close();
    }

    private Box local(Box box) {
        return window.pieces().stream()
                .filter(piece -> piece.box().intersect(box).equals(box))
                .map(piece -> box.shift(piece.toLocal()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(box + " is not in the window of chunk " + key));
    }
}
