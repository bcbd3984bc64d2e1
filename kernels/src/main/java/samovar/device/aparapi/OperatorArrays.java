package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import samovar.device.Operator;
import samovar.device.Plan;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;

/**
 * The handles of an operator's buffers, and where its levels lie in them. An axis without faces has only the place that
 * holds 0.
 *
 * @param wide r, m and K on the finest level, as in {@link Operator#doubleFields}
 * @param p the direction, on the finest level
 * @param narrow m and K on every level
 * @param spare a second x, if some level cannot be swept in place
 */
@SuppressWarnings("ArrayRecordComponent")
record OperatorArrays(
        Plan plan,
        List<LevelLayout> levels,
        List<double[]> wide,
        float[] p,
        List<float[]> narrow,
        float[] inverse,
        float[] f,
        float[] x,
        float[] spare) {
    static OperatorArrays allocate(Plan plan, Buffers buffers) {
        List<LevelLayout> levels = LevelLayout.of(plan.levels());
        long fine = LevelLayout.length(plan.levels().downTo(0));
        long all = LevelLayout.length(plan.levels());
        List<double[]> wide = new ArrayList<>(List.of(buffers.doubles(fine), buffers.doubles(fine)));
        List<float[]> narrow = new ArrayList<>(List.of(buffers.floats(all)));
        for (Axis axis : Axis.ALL) {
            wide.add(buffers.doubles(plan.shape().hasFaces(axis) ? fine : 1));
            narrow.add(buffers.floats(plan.shape().hasFaces(axis) ? all : 1));
        }
        return new OperatorArrays(
                plan,
                levels,
                wide,
                buffers.floats(fine),
                narrow,
                buffers.floats(all),
                buffers.floats(all),
                buffers.floats(all),
                buffers.floats(needsSpare(plan.levels()) ? all : 1));
    }

    static long bytesFor(Plan plan) {
        long axes = Axis.ALL.stream().filter(plan.shape()::hasFaces).count();
        long onEveryLevel = 4 + axes + (needsSpare(plan.levels()) ? 1 : 0);
        return LevelLayout.length(plan.levels().downTo(0)) * ((2 + axes) * Double.BYTES + Float.BYTES)
                + LevelLayout.length(plan.levels()) * onEveryLevel * Float.BYTES;
    }

    LevelLayout level(int number) {
        return levels.get(number);
    }

    LevelLayout bottom() {
        return levels.get(levels.size() - 1);
    }

    /** The tiles that sums have a fixed shape in, over a box of the finest level. */
    Tiling blocks(Box box) {
        return Tiling.ofBlocks(box, plan.own(), plan.block());
    }

    private static boolean needsSpare(Coarsening levels) {
        return IntStream.range(0, levels.depth())
                .anyMatch(n -> LevelLayout.hasOddSeam(levels.shape(n)) || FusedLeg.suits(levels, n));
    }
}
