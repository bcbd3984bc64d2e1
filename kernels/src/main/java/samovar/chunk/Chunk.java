package samovar.chunk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import samovar.device.Device;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.OperatorKernels;
import samovar.device.Plan;
import samovar.device.Workspace;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Window;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.StepLimit;

/** One task's share of the grid, where it lives: a workspace on a device, addressed here by global cells. */
public final class Chunk implements AutoCloseable {
    /** Small enough that a few arrays over a tile stay in the cache, and in the collector's young space. */
    private static final int TILE_CELLS = 1 << 15;

    /** As many labels as that space takes. Each transfer to or from a card has a cost of its own. */
    private static final int LABEL_TILE_CELLS = 7 * TILE_CELLS;

    private final Decomposition decomposition;
    private final Index key;
    private final Window window;
    private final Workspace workspace;
    private final Map<Attachment<?>, Object> attachments = new HashMap<>();
    private StepLimit stepLimit = StepLimit.NONE;

    private Chunk(Decomposition decomposition, Index key, Window window, Workspace workspace) {
        this.decomposition = decomposition;
        this.key = key;
        this.window = window;
        this.workspace = workspace;
    }

    /** Opens the chunks with these keys on one device, with every field at zero. */
    public static List<Chunk> open(Device device, Decomposition decomposition, List<Index> keys) {
        List<Workspace> workspaces =
                device.open(keys.stream().map(decomposition::plan).toList());
        List<Chunk> chunks = new ArrayList<>();
        for (int n = 0; n < keys.size(); n++) {
            chunks.add(new Chunk(decomposition, keys.get(n), decomposition.window(keys.get(n)), workspaces.get(n)));
        }
        return chunks;
    }

    /** Opens a chunk of any box of a grid, beside those of its layout. It takes no part in their exchanges or solves. */
    public static Chunk apart(Device device, Decomposition grid, Box own, FieldList fields) {
        Shape shape = grid.layout().shape();
        Window window = windowApart(shape, own);
        Box local = window.localOwn();
        Box even = new Box(Index.of(axis -> local.lo().get(axis) & ~1), local.hi());
        Plan plan = new Plan(new Coarsening(window.shape(), List.of()), even, shape.block(), fields);
        return new Chunk(grid, Index.ZERO, window, device.open(List.of(plan)).get(0));
    }

    /** That of such a chunk. It lies within the window of any other that owns its cells. */
    public static Window windowApart(Shape grid, Box own) {
        Index two = new Index(2, 2, 2);
        return Window.around(grid, own, two, two);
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

    public OperatorKernels kernels(Operator operator) {
        return workspace.kernels(operator);
    }

    /** The longest time step that this chunk allows. Every solver iteration reports the least over all chunks. */
    public StepLimit stepLimit() {
        return stepLimit;
    }

    public void limitStep(StepLimit limit) {
        stepLimit = limit;
    }

    /** Keeps an object with this chunk, in place of any other under its key, and returns it. */
    public <T> T attach(Attachment<T> key, T attachment) {
        attachments.put(key, attachment);
        return attachment;
    }

    public <T> T attachment(Attachment<T> key) {
        return key.type().cast(Objects.requireNonNull(attachments.get(key), key::toString));
    }

    /** The same, but made and attached if there is none. */
    public <T> T attachment(Attachment<T> key, Supplier<T> first) {
        return attachments.containsKey(key) ? attachment(key) : attach(key, first.get());
    }

    /** Returns an attachment, and forgets it. */
    public <T> T detach(Attachment<T> key) {
        T attachment = attachment(key);
        attachments.remove(key);
        return attachment;
    }

    /** Visits the whole window in small tiles, several at once, so that filling it from the host needs little memory. */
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

    /** The same for work on labels alone, which takes larger ones if there are still enough for every thread. */
    public static List<Box> labelTiles(Box box) {
        return box.slabs((int) Math.max(TILE_CELLS, Math.min(LABEL_TILE_CELLS, box.cells() / 64)));
    }

    /** Sets a field on a box. Like those of the next four, the box lies in one piece of the window. */
    public void write(Field field, Box box, double[] values) {
        workspace.write(field, window.local(box), values);
    }

    public double[] read(Expression expression, Box box) {
        return workspace.read(expression, window.local(box));
    }

    /** See {@link Workspace#highestAlongZ}. */
    public double[] highestAlongZ(Expression expression, Box box) {
        return workspace.highestAlongZ(expression, window.local(box));
    }

    public void writeLabels(Field field, Box box, char[] labels) {
        workspace.writeLabels(field, window.local(box), labels);
    }

    public char[] readLabels(Field field, Box box) {
        return workspace.readLabels(field, window.local(box));
    }

    /** Sets a field on a box from a chunk of this JVM that holds it too. */
    void take(Field field, Box box, Chunk source) {
        Box local = window.local(box);
        workspace.take(
                field, local, source.workspace, source.window.local(box).lo().minus(local.lo()));
    }

    /** A value that depends only on a cell's global index along an axis. */
    public Expression profile(Axis axis, IntToDoubleFunction ofCell) {
        double[] values = new double[window.shape().cells().get(axis)];
        for (Window.Piece piece : window.pieces()) {
            for (int n = piece.box().lo().get(axis); n < piece.box().hi().get(axis); n++) {
                values[n + piece.toLocal().get(axis)] = ofCell.applyAsDouble(n);
            }
        }
        return Expression.along(axis, values);
    }

    /** Sets a field on the whole window. */
    public void assign(Field field, Expression expression) {
        workspace.assign(field, expression, window.shape().box());
    }

    /** Sets a field on the part of a box that the window holds. */
    public void assign(Field field, Expression expression, Box box) {
        window.partsOf(box).forEach(part -> workspace.assign(field, expression, window.local(part)));
    }

    /** The sum of each expression over the own cells. */
    public List<ExactSum> sums(Expression... expressions) {
        return sums(own(), expressions);
    }

    /** The same over a box of own cells that is not empty. */
    public List<ExactSum> sums(Box box, Expression... expressions) {
        return workspace.sums(List.of(expressions), window.local(box));
    }

    /** The largest value of each expression on the own cells. */
    public List<Extreme> maxima(Expression... expressions) {
        return maxima(own(), expressions);
    }

    /** The same on a box of own cells that is not empty. */
    public List<Extreme> maxima(Box box, Expression... expressions) {
        Box local = window.local(box);
        return workspace.maxima(List.of(expressions), local).stream()
                .map(most -> new Extreme(most.value(), most.cell().plus(box.lo().minus(local.lo()))))
                .toList();
    }

    /** The values at some cells, given by their places in an array over the window's local grid. */
    public double[] gather(Expression expression, int[] cells) {
        if (expression instanceof Expression.Constant constant) {
            double[] values = new double[cells.length];
            Arrays.fill(values, constant.value());
            return values;
        }
        return workspace.gather(expression, cells);
    }

    /** Sets a field at some cells, given as to {@link #gather}, in place of the finite values that it has there. */
    public void replace(Field field, int[] cells, double[] old, double[] values) {
        workspace.scatterAdd(
                field, cells, Arrays.stream(old).map(value -> -value).toArray());
        workspace.scatterAdd(field, cells, values);
    }

    @Override
    public void close() {
        workspace.close();
    }
}
