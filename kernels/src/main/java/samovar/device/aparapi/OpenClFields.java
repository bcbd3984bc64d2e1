package samovar.device.aparapi;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.device.Plan;
import samovar.grid.Axis;
import samovar.grid.Box;

/** A chunk's fields on a card: a buffer for each, all in one {@link LevelLayout}. */
final class OpenClFields {
    private final Plan plan;
    private final Buffers buffers;
    private final LevelLayout level;
    private final Map<Field, Object> handles = new ConcurrentHashMap<>();

    OpenClFields(Plan plan, Buffers buffers) {
        this.plan = plan;
        this.buffers = buffers;
        level = LevelLayout.of(plan.levels()).get(0);
        plan.fields().fields(Field.Precision.DOUBLE).forEach(this::allocate);
        plan.fields().fields(Field.Precision.LABEL).forEach(field -> handles.put(field, buffers.chars(length())));
    }

    static long bytesFor(Plan plan) {
        long doubles = plan.fields().fields(Field.Precision.DOUBLE).size();
        long labels = plan.fields().fields(Field.Precision.LABEL).size();
        return LevelLayout.length(plan.levels().downTo(0)) * (doubles * Double.BYTES + labels * Character.BYTES);
    }

    /** Adds an operator's fields. */
    OperatorArrays allocate(Operator operator) {
        OperatorArrays arrays = OperatorArrays.allocate(plan, buffers);
        List<Field> wide = operator.doubleFields();
        wide.forEach(field -> handles.put(field, arrays.wide().get(wide.indexOf(field))));
        Axis.ALL.stream()
                .filter(axis -> !plan.shape().hasFaces(axis))
                .map(operator::conductance)
                .forEach(handles::remove);
        handles.put(operator.z(), arrays.x());
        handles.put(operator.direction(), arrays.p());
        return arrays;
    }

    /** Adds a field of doubles, unless it is there. */
    double[] allocate(Field field) {
        return (double[]) handles.computeIfAbsent(field, any -> buffers.doubles(length()));
    }

    LevelLayout level() {
        return level;
    }

    /** The places that a field takes. */
    long length() {
        return LevelLayout.length(plan.levels().downTo(0));
    }

    Object handle(Field field) {
        Object handle = handles.get(field);
        if (handle == null) {
            throw new IllegalArgumentException("this chunk holds no field " + field);
        }
        return handle;
    }

    double[] doubles(Field field) {
        return (double[]) handle(field);
    }

    CopyKernel.Region region(Field field, Box box) {
        return level.region(handle(field), require(box));
    }

    /** A device checks no index, so a stray one would overwrite another chunk. */
    Box require(Box box) {
        if (!box.isEmpty() && !level.shape().box().intersect(box).equals(box)) {
            throw new IllegalArgumentException("the workspace does not hold " + box);
        }
        return box;
    }

    int[] require(int[] places) {
        int cells = level.shape().box().length();
        for (int place : places) {
            Objects.checkIndex(place, cells);
        }
        return places;
    }
}
