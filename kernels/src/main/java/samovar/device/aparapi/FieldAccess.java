package samovar.device.aparapi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import samovar.device.Field;
import samovar.grid.Box;

/**
 * Reads and writes boxes of one chunk's fields. A few boxes, such as a halo's, cross the bus as strips. Once a good
 * share of a field has crossed with no arithmetic in between, the rest is likely to follow: its whole array is then
 * {@linkplain KernelLauncher#mirror mirrored}, and threads no longer wait for each other. Labels always go that way.
 */
final class FieldAccess {
    /** A strip's fixed cost is about that of this many cells of a whole array. */
    private static final int LEAST_COST = KernelArrays.STRIP_CELLS;

    private static final int SHARE_BEFORE_MIRRORING = 8;

    private final KernelLauncher launcher;
    private final LevelLayout level;
    private final Map<Field, Arena.Slot> slots;

    /** The cost of each field's strips since the last arithmetic. Guarded by {@link KernelLauncher#alone}. */
    private final Map<Field, Long> spent = new HashMap<>();

    private final AtomicLong changes = new AtomicLong();

    FieldAccess(KernelLauncher launcher, LevelLayout level, Map<Field, Arena.Slot> slots) {
        this.launcher = launcher;
        this.level = level;
        this.slots = slots;
    }

    /** The finest level, in the first layer. */
    LevelLayout level() {
        return level;
    }

    Arena.Slot slot(Field field) {
        Arena.Slot slot = slots.get(field);
        if (slot == null) {
            throw new IllegalArgumentException("this chunk holds no field " + field);
        }
        return slot;
    }

    /** A field's handle, for a kernel that works on the first layer. */
    int handle(Field field) {
        return Math.toIntExact(slot(field).offset()) + slot(field).array();
    }

    /** Counts the writes and the arithmetic, so that whoever remembers a result can tell whether it still holds. */
    long changes() {
        return changes.get();
    }

    /** Gives one thread the kernel, on the finest level, for arithmetic that may change these fields. */
    <T> T compute(List<Field> changed, Function<Dispatcher, T> work) {
        return launcher.changing(
                changed.stream().map(field -> slot(field).array()).toList(), kernel -> {
                    changes.incrementAndGet();
                    spent.clear();
                    kernel.workOn(level);
                    return work.apply(kernel);
                });
    }

    /** A device checks no index, so a stray one would overwrite another chunk. */
    void require(Box box) {
        if (!level.shape().box().intersect(box).equals(box)) {
            throw new IllegalArgumentException("the workspace does not hold " + box);
        }
    }

    void write(Field field, Box box, double[] values) {
        changes.incrementAndGet();
        int array = slot(field).array();
        while (!launcher.ifMirrored(array, true, kernel -> layer(field).scatter(box, values, kernel.wide(array)))) {
            if (launcher.alone(kernel -> !mirrors(kernel, field, box) && send(kernel, field, box, values))) {
                return;
            }
        }
    }

    double[] read(Field field, Box box) {
        double[] values = new double[box.length()];
        int array = slot(field).array();
        while (!launcher.ifMirrored(array, false, kernel -> layer(field).gather(box, kernel.wide(array), values))) {
            if (launcher.alone(kernel -> !mirrors(kernel, field, box) && receive(kernel, field, box, values))) {
                break;
            }
        }
        return values;
    }

    void writeLabels(Field field, Box box, char[] labels) {
        onLabels(field, true, resident -> layer(field).scatter(box, labels, resident));
    }

    char[] readLabels(Field field, Box box) {
        char[] labels = new char[box.length()];
        onLabels(field, false, resident -> layer(field).gather(box, resident, labels));
        return labels;
    }

    private void onLabels(Field field, boolean writes, Consumer<char[]> work) {
        int array = slot(field).array();
        while (!launcher.ifMirrored(array, writes, kernel -> work.accept(kernel.labels(array)))) {
            launcher.alone(kernel -> {
                launcher.mirror(array);
                return this;
            });
        }
    }

    private LevelLayout layer(Field field) {
        return level.further(slot(field).offset());
    }

    /** Whether the field is mirrored, by another thread just now or because this box tips the balance. */
    private boolean mirrors(Dispatcher kernel, Field field, Box box) {
        if (field.isSinglePrecision()) {
            return false;
        }
        int array = slot(field).array();
        long cost = spent.merge(field, Math.max(LEAST_COST, box.cells()), Long::sum);
        if (cost > Math.max(LEAST_COST, kernel.wide(array).length / SHARE_BEFORE_MIRRORING)) {
            launcher.mirror(array);
        }
        return launcher.isMirrored(array);
    }

    private boolean send(Dispatcher kernel, Field field, Box box, double[] values) {
        choose(kernel, field);
        launcher.deliver(box, Dispatcher.UNPACK_FIELD, values);
        return true;
    }

    private boolean receive(Dispatcher kernel, Field field, Box box, double[] values) {
        choose(kernel, field);
        launcher.collect(box, Dispatcher.PACK_FIELD, values);
        return true;
    }

    private void choose(Dispatcher kernel, Field field) {
        kernel.workOn(level);
        kernel.field = handle(field);
    }
}
