package samovar.device.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.Plan;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;

/**
 * A chunk's double-precision fields and its labels, all in one {@link RowLayout}. An operator's fields share an array,
 * so that its loops need few registers. Every other field has its own, so that their number limits no grid.
 */
final class CpuFields {
    // The slots of an operator's array, as in Operator.doubleFields.
    static final int R = 0;
    static final int M = 1;
    static final int KX = 2;
    static final int KY = 3;
    static final int KZ = 4;

    /** Where a field lies: the layout's places count from {@code offset} in {@code data}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Place(double[] data, int offset) {}

    /** The same for a single-precision field. */
    @SuppressWarnings("ArrayRecordComponent")
    record Singles(float[] data, int offset) {}

    /** Visits cells that follow one another from {@code at}, and lie at every second place of an array over a box. */
    @FunctionalInterface
    private interface HalfRowVisitor {
        void visit(int at, int place, int count);
    }

    final RowLayout layout;

    private final FieldList list;
    private final Map<Field, Place> doubles = new ConcurrentHashMap<>();
    private final Map<Field, char[]> labels = new ConcurrentHashMap<>();

    private final Map<Field, Singles> singles = new HashMap<>();

    private final Set<Field> changed = ConcurrentHashMap.newKeySet();

    CpuFields(Plan plan) {
        list = plan.fields();
        layout = new RowLayout(plan.shape(), slots(plan), Double.BYTES);
        int length = (int) RowLayout.elements(plan.shape(), 1);
        List<Runnable> allocations = new ArrayList<>();
        for (Operator operator : list.operators()) {
            allocations.add(() -> {
                double[] data = new double[layout.length];
                for (int slot = 0; slot < slots(plan); slot++) {
                    doubles.put(operator.doubleFields().get(slot), new Place(data, slot * layout.field));
                }
            });
        }
        for (Field field : list.fields(Field.Precision.DOUBLE)) {
            int offset = layout.stagger(KZ + 1 + list.fields().indexOf(field));
            allocations.add(() -> doubles.put(field, new Place(new double[offset + length], offset)));
        }
        // Clearing fresh pages is slow enough to share among threads.
        allocations.parallelStream().forEach(Runnable::run);
    }

    /** The most fields that share an array. */
    static int slots(Plan plan) {
        if (!plan.hasOperator()) {
            return 1;
        }
        return plan.shape().hasFaces(Axis.Z) ? KZ + 1 : KZ;
    }

    static long bytesFor(Plan plan) {
        FieldList list = plan.fields();
        long doubles = (long) slots(plan) * list.operators().size()
                + list.fields(Field.Precision.DOUBLE).size();
        long labels = list.fields(Field.Precision.LABEL).size();
        return RowLayout.elements(plan.shape(), 1) * (Double.BYTES * doubles + Character.BYTES * labels);
    }

    /** Adds one of two fields that the plan does not list, unless it is there. */
    Place allocate(Field field, int which) {
        int offset = layout.stagger(KZ + 1 + list.fields().size() + which);
        return doubles.computeIfAbsent(
                field, any -> new Place(new double[offset + (int) RowLayout.elements(layout.shape, 1)], offset));
    }

    /** Makes a single-precision field, whose layout is this one's but for an offset, known to expressions. */
    void share(Field field, float[] data, int offset) {
        singles.put(field, new Singles(data, offset));
    }

    Singles singles(Field field) {
        return held(singles.get(field), field);
    }

    Place place(Field field) {
        return held(doubles.get(field), field);
    }

    /** Many runs never use some of their labels, so each is allocated when it is first wanted. */
    char[] labels(Field field) {
        char[] known = labels.get(field);
        if (known != null || !list.fields().contains(field)) {
            return held(known, field);
        }
        return labels.computeIfAbsent(field, any -> new char[(int) RowLayout.elements(layout.shape, 1)]);
    }

    void write(Field field, Box box, double[] values) {
        if (field.isSinglePrecision()) {
            Singles narrow = singles(field);
            forEachHalfRow(box, (at, place, count) -> {
                for (int n = 0; n < count; n++) {
                    narrow.data[narrow.offset + at + n] = (float) values[place + 2 * n];
                }
            });
            return;
        }
        Place to = place(field);
        forEachHalfRow(box, (at, place, count) -> {
            for (int n = 0; n < count; n++) {
                to.data[to.offset + at + n] = values[place + 2 * n];
            }
        });
        noteChange(field, box);
    }

    double[] read(Field field, Box box) {
        Place from = place(field);
        double[] values = new double[box.length()];
        forEachHalfRow(box, (at, place, count) -> {
            for (int n = 0; n < count; n++) {
                values[place + 2 * n] = from.data[from.offset + at + n];
            }
        });
        return values;
    }

    /** See {@link samovar.device.Workspace#take}. */
    void take(Field field, Box box, CpuFields source, Index shift) {
        if (field.isSinglePrecision()) {
            Singles from = source.singles(field);
            Singles to = singles(field);
            forEachHalfRow(
                    box,
                    source,
                    shift,
                    (at, place, count) ->
                            System.arraycopy(from.data, from.offset + place, to.data, to.offset + at, count));
            return;
        }
        Place from = source.place(field);
        Place to = place(field);
        forEachHalfRow(
                box,
                source,
                shift,
                (at, place, count) -> System.arraycopy(from.data, from.offset + place, to.data, to.offset + at, count));
        noteChange(field, box);
    }

    void writeLabels(Field field, Box box, char[] values) {
        char[] to = labels(field);
        forEachHalfRow(box, (at, place, count) -> {
            for (int n = 0; n < count; n++) {
                to[at + n] = values[place + 2 * n];
            }
        });
    }

    char[] readLabels(Field field, Box box) {
        char[] from = labels(field);
        char[] values = new char[box.length()];
        forEachHalfRow(box, (at, place, count) -> {
            for (int n = 0; n < count; n++) {
                values[place + 2 * n] = from[at + n];
            }
        });
        return values;
    }

    /** Whether any of these fields has been changed since this was last asked of it, but for by a solver. */
    boolean takeChanges(List<Field> some) {
        return changed.removeAll(some);
    }

    /** Copies the far side of each periodic seam into a field's ghost cells. */
    void wrap(Place field) {
        layout.wrap(field.data, field.offset);
    }

    /**
     * Follows a change to a field on a box. The first cells' low faces are either a wall, or the seam, which is also the
     * last cells' high face.
     */
    void noteChange(Field field, Box box) {
        changed.add(field);
        list.axisOfConductance(field).filter(axis -> box.lo().get(axis) == 0).ifPresent(axis -> {
            Place faces = place(field);
            Box first = Side.low(axis).layer(box);
            if (layout.shape.wraps(axis)) {
                layout.copyLayer(
                        faces.data,
                        faces.offset,
                        first,
                        axis,
                        layout.shape.cells().get(axis));
            } else {
                first.forEach((i, j, k, at) -> faces.data[faces.offset + layout.cell(i, j, k)] = 0);
            }
        });
    }

    private void forEachHalfRow(Box box, HalfRowVisitor visitor) {
        int width = box.size().x();
        box.rowStarts().forEach((i, j, k, row) -> {
            visitor.visit(layout.cell(i, j, k), row * width, (width + 1) / 2);
            visitor.visit(layout.cell(i + 1, j, k), row * width + 1, width / 2);
        });
    }

    /** The same, but the cells also follow one another from {@code place}, in another chunk. */
    private void forEachHalfRow(Box box, CpuFields other, Index shift, HalfRowVisitor visitor) {
        box.with(Axis.X, box.lo().x(), Math.min(box.hi().x(), box.lo().x() + 2))
                .forEach((i, j, k, half) -> visitor.visit(
                        layout.cell(i, j, k),
                        other.layout.cell(i + shift.x(), j + shift.y(), k + shift.z()),
                        (box.hi().x() - i + 1) / 2));
    }

    private static <T> T held(@Nullable T array, Field field) {
        if (array == null) {
            throw new IllegalArgumentException("this chunk holds no field " + field);
        }
        return array;
    }
}
