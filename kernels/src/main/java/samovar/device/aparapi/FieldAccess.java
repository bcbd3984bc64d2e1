package samovar.device.aparapi;

import java.util.EnumMap;
import java.util.Map;
import samovar.device.Field;
import samovar.grid.Box;

/**
 * Reads and writes boxes of one chunk's fields. A few boxes, such as a halo's, cross the bus as strips. Once a good
 * share of a field has crossed with no arithmetic in between, the rest is likely to follow: the whole field is then
 * {@linkplain Card#mirror mirrored}, and threads no longer wait for each other.
 */
final class FieldAccess {
    /** A strip's fixed cost is about that of this many cells of a whole array. */
    private static final int LEAST_COST = Storage.STRIP_CELLS;

    private static final int SHARE_BEFORE_MIRRORING = 8;

    private final Card card;
    private final Level level;
    /** The cost of each field's strips since the last arithmetic. Guarded by {@link Card#alone}. */
    private final Map<Field, Long> spent = new EnumMap<>(Field.class);

    FieldAccess(Card card, Level level) {
        this.card = card;
        this.level = level;
    }

    /** Call this {@link Card#alone} when arithmetic has intervened. */
    void restart() {
        spent.clear();
    }

    void write(Field field, Box box, double[] values) {
        while (!card.ifMirrored(field, true, array -> level.scatter(box, values, array))) {
            if (card.alone(kernel -> !mirrors(kernel, field, box) && send(kernel, field, box, values))) {
                return;
            }
        }
    }

    double[] read(Field field, Box box) {
        double[] values = new double[box.length()];
        while (!card.ifMirrored(field, false, array -> level.gather(box, array, values))) {
            if (card.alone(kernel -> !mirrors(kernel, field, box) && receive(kernel, field, box, values))) {
                break;
            }
        }
        return values;
    }

    /** Whether the field is mirrored, by another thread just now or because this box tips the balance. */
    private boolean mirrors(Dispatcher kernel, Field field, Box box) {
        if (field.isSinglePrecision()) {
            return false;
        }
        long cost = spent.merge(field, Math.max(LEAST_COST, box.cells()), Long::sum);
        if (cost > Math.max(LEAST_COST, kernel.array(field).length / SHARE_BEFORE_MIRRORING)) {
            card.mirror(field);
        }
        return card.isMirrored(field);
    }

    private boolean send(Dispatcher kernel, Field field, Box box, double[] values) {
        int operation = choose(kernel, field, Dispatcher.UNPACK_Z, Dispatcher.UNPACK_FIELD);
        int at = 0;
        for (Box slab : box.slabs(Storage.STRIP_CELLS)) {
            System.arraycopy(values, at, kernel.strip, Storage.PAYLOAD, slab.length());
            kernel.put(kernel.strip);
            card.launch(Tiling.of(slab), operation);
            at += slab.length();
        }
        return true;
    }

    private boolean receive(Dispatcher kernel, Field field, Box box, double[] values) {
        int operation = choose(kernel, field, Dispatcher.PACK_Z, Dispatcher.PACK_FIELD);
        int at = 0;
        for (Box slab : box.slabs(Storage.STRIP_CELLS)) {
            card.launch(Tiling.of(slab), operation);
            System.arraycopy(card.fetch(kernel.strip), Storage.PAYLOAD, values, at, slab.length());
            at += slab.length();
        }
        return true;
    }

    private int choose(Dispatcher kernel, Field field, int forZ, int forOthers) {
        kernel.workOn(level);
        kernel.select(field);
        return field.isSinglePrecision() ? forZ : forOthers;
    }
}
