package samovar.device;

import java.util.ArrayList;
import java.util.List;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;

/** A multigrid level in plain loops. It fixes how every device rounds. */
final class PlainLevel {
    /** A diagonal this small belongs to a cell that conducts nothing. */
    private static final float NEGLIGIBLE = 1e-30f;

    /** A face of a cell: its axis, the cell across it, and the cell whose low face it is. */
    record Face(int axis, int neighbour, int holder, boolean low) {}

    final Shape shape;
    final Box box;
    final float[] x;
    final float[] f;
    final float[] m;
    final float[][] k;

    PlainLevel(Shape shape) {
        this.shape = shape;
        this.box = shape.box();
        x = new float[box.length()];
        f = new float[box.length()];
        m = new float[box.length()];
        k = new float[3][box.length()];
    }

    /** The faces that a cell has, in the order −x, +x, −y, +y, −z, +z. */
    List<Face> faces(int i, int j, int l) {
        Index cell = new Index(i, j, l);
        List<Face> faces = new ArrayList<>();
        for (Axis axis : Axis.ALL) {
            int n = shape.cells().get(axis);
            for (int next : new int[] {cell.get(axis) - 1, cell.get(axis) + 1}) {
                if (shape.wraps(axis) || (next >= 0 && next < n)) {
                    Index other = cell.with(axis, Math.floorMod(next, n));
                    int neighbour = box.offset(other.x(), other.y(), other.z());
                    boolean low = next < cell.get(axis);
                    faces.add(new Face(axis.ordinal(), neighbour, low ? box.offset(i, j, l) : neighbour, low));
                }
            }
        }
        return faces;
    }

    void half(int colour) {
        float[] before = x.clone();
        box.forEach((i, j, l, at) -> {
            if ((i + j + l) % 2 == colour) {
                float sum = f[at];
                float diagonal = m[at];
                for (Face face : faces(i, j, l)) {
                    sum = Math.fma(k[face.axis][face.holder], before[face.neighbour], sum);
                    diagonal += k[face.axis][face.holder];
                }
                x[at] = sum * (diagonal > NEGLIGIBLE ? (float) (1.0 / diagonal) : 0f);
            }
        });
    }

    float[] residual() {
        float[] residual = new float[f.length];
        box.forEach((i, j, l, at) -> {
            residual[at] = Math.fma(-m[at], x[at], f[at]);
            for (Face face : faces(i, j, l)) {
                residual[at] = Math.fma(k[face.axis][face.holder], x[face.neighbour] - x[at], residual[at]);
            }
        });
        return residual;
    }

    /** The level below this one, which has a number among the levels. */
    PlainLevel coarsen(Coarsening levels, int number) {
        Index join = levels.joins().get(number);
        PlainLevel coarse = new PlainLevel(shape.coarsen(join));
        sum(m, join, join, coarse.m);
        float[] discounts = new float[coarse.m.length];
        box.forEach((i, j, l, at) -> {
            Index cell = new Index(i, j, l);
            for (Face face : faces(i, j, l)) {
                Axis axis = Axis.ALL.get(face.axis);
                if (face.low && cell.get(axis) % join.get(axis) == 1) {
                    float excess = Math.abs(m[at] - m[face.neighbour]);
                    float inner = k[face.axis][at];
                    discounts[coarse.box.offset(i / join.x(), j / join.y(), l / join.z())] +=
                            Math.max(0, Math.min(excess - inner, Math.min(excess / 2, 4 * inner)));
                }
            }
        });
        coarse.box.forEach((i, j, l, at) -> coarse.m[at] = Math.max(coarse.m[at] - discounts[at], coarse.m[at] / 2));
        for (Axis axis : Axis.ALL) {
            float[] target = coarse.k[axis.ordinal()];
            sum(k[axis.ordinal()], join, join.with(axis, 1), target);
            coarse.box.forEach((i, j, l, at) -> {
                Index cell = new Index(i, j, l);
                boolean isLast = cell.get(axis) == coarse.shape.cells().get(axis) - 1;
                float weight = isLast ? levels.lastFaceWeight(number, axis) : 1f / join.get(axis);
                target[at] = coarse.isWall(axis, cell) ? 0 : target[at] * weight;
            });
        }
        return coarse;
    }

    /** Whether the cell's low face across this axis is a wall. */
    boolean isWall(Axis axis, Index cell) {
        return cell.get(axis) == 0 && !shape.wraps(axis);
    }

    /** Sums the first {@code taken} cells of each aggregate: each row's pair first, then the rows in storage order. */
    void sum(float[] values, Index join, Index taken, float[] target) {
        box.coarsen(join).forEach((ci, cj, cl, at) -> {
            Box cells = Box.of(taken).shift(new Index(ci, cj, cl).times(join)).intersect(box);
            target[at] = 0;
            cells.with(Axis.X, cells.lo().x(), cells.lo().x() + 1).forEach((i, j, l, row) -> {
                int first = box.offset(i, j, l);
                target[at] += cells.size().x() == 2 ? values[first] + values[first + 1] : values[first];
            });
        });
    }
}
