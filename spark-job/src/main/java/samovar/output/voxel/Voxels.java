package samovar.output.voxel;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.Problem;
import samovar.physics.model.Boundary;
import samovar.reduce.Gathered;
import samovar.reduce.Summary;

/**
 * A problem's materials, boundaries and temperatures in at most 2¹⁹ voxels, x fastest. A voxel is a box of cells, or a
 * single cell where the grid is small enough. No layout changes any value.
 */
public final class Voxels {
    private static final int MOST = 1 << 19;
    private static final int MOST_ALONG_AN_AXIS = 2048;

    /** Runs a task on every loaded chunk, as {@link Chunks#apply} does. */
    public interface Survey {
        <S extends Summary<S>> S apply(Chunks.Task<S> task);
    }

    private final Problem problem;
    private final List<VoxelAxis> axes;
    private final VoxelBlock block;
    private final int[] commonestFirst;
    private final BitSet thin = new BitSet();

    /** One job, and another before it if the grid has more cells than there are voxels. */
    public Voxels(Problem problem, Survey survey, boolean withTemperature) {
        this.problem = problem;
        Index cells = problem.grid().shape().cells();
        int side = longestSide(cells, MOST);
        Census census = within(cells, side).equals(cells)
                ? Census.empty(problem)
                : survey.apply(chunk -> Census.of(problem, chunk));
        List<VoxelAxis> runs = Axis.ALL.stream()
                .map(axis -> new VoxelAxis(cells.get(axis), side, census.totals()[axis.ordinal()]))
                .toList();
        axes = runs;
        commonestFirst = census.commonestFirst();
        double[] ranks = new double[commonestFirst.length];
        IntStream.range(0, ranks.length).forEach(rank -> ranks[commonestFirst[rank]] = rank);
        block = new VoxelBlock(axes, Box.of(cells));
        survey.apply(chunk -> Gathered.of(reduce(problem, chunk, runs, ranks, withTemperature)))
                .items()
                .forEach(block::include);
        findThinLabels();
    }

    /** What the voxels were taken from. */
    public Problem problem() {
        return problem;
    }

    public VoxelAxis axis(Axis axis) {
        return axes.get(axis.ordinal());
    }

    public int length() {
        return block.length();
    }

    /** 0 for void, or one more than a place in the legend: that of the middle cell, unless a thin one passes through. */
    public int label(int voxel) {
        return thin.get(rarest(voxel)) ? rarest(voxel) : block.mark(voxel, VoxelBlock.MIDDLE);
    }

    public List<Boundary> boundaries() {
        return BoundaryMarks.of(problem);
    }

    /** 0 for none, or one more than a place in {@link #boundaries}: the last that acts on this side of any of its cells. */
    public int boundary(int voxel, Side side) {
        return block.mark(voxel, VoxelBlock.of(side));
    }

    /** The highest of its cells, or NaN if none has one. */
    public double temperature(int voxel) {
        return block.high(voxel) == Double.NEGATIVE_INFINITY ? Double.NaN : block.high(voxel);
    }

    /** A layer of voxels at a time, of which only the highest value in each column of cells leaves the device. */
    private static VoxelBlock reduce(
            Problem problem, Chunk chunk, List<VoxelAxis> axes, double[] ranks, boolean withTemperature) {
        Box cells = chunk.own();
        VoxelAxis up = axes.get(Axis.Z.ordinal());
        Expression labels = problem.labels().plus(problem.material(0) + 1).max(Expression.of(0));
        Expression temperature = withTemperature ? problem.temperature(chunk) : Expression.of(Double.NaN);
        Expression number = temperature.where(temperature.abs().plus(1), Expression.of(Double.NEGATIVE_INFINITY));
        VoxelBlock own = new VoxelBlock(axes, cells);
        List<Box> columns = new ArrayList<>();
        for (int layer = up.voxelOf(cells.lo().z());
                layer <= up.voxelOf(cells.hi().z() - 1);
                layer++) {
            for (Box floor : Chunk.tiles(Side.low(Axis.Z).layer(cells))) {
                columns.add(floor.with(Axis.Z, up.firstCell(layer), up.firstCell(layer + 1))
                        .intersect(cells));
            }
        }
        columns.parallelStream().forEach(tile -> {
            int plane = up.middle(up.voxelOf(tile.lo().z()));
            Box middle = tile.with(Axis.Z, plane, plane + 1).intersect(tile);
            VoxelBlock part = new VoxelBlock(axes, tile);
            part.addColumns(
                    Side.low(Axis.Z).layer(tile),
                    middle.isEmpty() ? null : chunk.read(labels, middle),
                    chunk.highestAlongZ(labels.lookUp(ranks), tile),
                    chunk.highestAlongZ(number, tile));
            own.include(part);
        });
        BoundaryMarks.forEach(problem, chunk, any -> true, own::addFace);
        return own;
    }

    /**
     * A label is thin, as a curved coating is, if the middle cells miss it in a third of the voxels that it is in. One
     * that is in over a quarter of all voxels, as a scan's pores are, is left to the middle cells, or it would hide the rest.
     */
    private void findThinLabels() {
        int[] touched = new int[commonestFirst.length];
        int[] met = new int[commonestFirst.length];
        for (int voxel = 0; voxel < length(); voxel++) {
            touched[rarest(voxel)]++;
            met[rarest(voxel)] += block.mark(voxel, VoxelBlock.MIDDLE) == rarest(voxel) ? 1 : 0;
        }
        for (int label = 0; label < touched.length; label++) {
            thin.set(label, 3 * met[label] <= 2 * touched[label] && 4 * touched[label] <= length());
        }
    }

    private int rarest(int voxel) {
        return commonestFirst[block.mark(voxel, VoxelBlock.RAREST)];
    }

    /** The most cells to keep of any axis, for the grid to have no more than so many. */
    public static int longestSide(Index cells, long most) {
        int side = MOST_ALONG_AN_AXIS;
        while (within(cells, side).product() > most) {
            side--;
        }
        return side;
    }

    private static Index within(Index cells, int side) {
        return Index.of(axis -> Math.min(side, cells.get(axis)));
    }
}
