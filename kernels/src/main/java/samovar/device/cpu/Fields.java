package samovar.device.cpu;

import java.util.ArrayList;
import java.util.List;
import samovar.device.Field;
import samovar.device.Plan;
import samovar.grid.Axis;
import samovar.grid.Box;

/** A chunk's double-precision fields. */
final class Fields {
    static final int U = 0;
    static final int R = 1;
    static final int M = 2;
    static final int KX = 3;
    static final int KY = 4;
    static final int KZ = 5;

    final Storage storage;
    final double[] data;
    private final List<Field> slots;

    Fields(Plan plan) {
        slots = slots(plan);
        storage = new Storage(plan.shape(), slots.size(), Double.BYTES);
        data = new double[storage.length];
    }

    /** The fields that a plan needs, in the order of their slots. */
    static List<Field> slots(Plan plan) {
        List<Field> slots = new ArrayList<>(List.of(Field.U, Field.R));
        if (plan.hasOperator()) {
            slots.addAll(List.of(Field.M, Field.KX, Field.KY));
            if (plan.shape().hasFaces(Axis.Z)) {
                slots.add(Field.KZ);
            }
        }
        plan.extras().stream().sorted().forEach(slots::add);
        return slots;
    }

    int slot(Field field) {
        int slot = slots.indexOf(field);
        if (slot < 0) {
            throw new IllegalArgumentException("this chunk holds no field " + field);
        }
        return slot;
    }

    void write(Field field, Box box, double[] values) {
        int base = slot(field) * storage.field;
        int from = box.lo().x();
        int width = box.size().x();
        box.with(Axis.X, 0, 1).forEach((unused, j, k, row) -> {
            for (int first = 0; first < 2; first++) {
                for (int i = first, at = base + storage.cell(from + first, j, k); i < width; i += 2) {
                    data[at++] = values[row * width + i];
                }
            }
        });
        for (Axis axis : Axis.ALL) {
            if (field == Field.conductance(axis) && box.lo().get(axis) == 0) {
                closeEnds(slot(field), axis, box.with(axis, 0, 1));
            }
        }
    }

    double[] read(Field field, Box box) {
        double[] values = new double[box.length()];
        int base = slot(field) * storage.field;
        int from = box.lo().x();
        int width = box.size().x();
        box.with(Axis.X, 0, 1).forEach((unused, j, k, row) -> {
            for (int first = 0; first < 2; first++) {
                for (int i = first, at = base + storage.cell(from + first, j, k); i < width; i += 2) {
                    values[row * width + i] = data[at++];
                }
            }
        });
        return values;
    }

    /** The first cells' low faces are either a wall, or the seam, which is also the last cells' high face. */
    private void closeEnds(int slot, Axis axis, Box firstCells) {
        if (storage.shape.wraps(axis)) {
            storage.copyLayer(
                    data, slot, firstCells, axis, storage.shape.cells().get(axis));
        } else {
            firstCells.forEach((i, j, k, at) -> data[slot * storage.field + storage.cell(i, j, k)] = 0);
        }
    }
}
