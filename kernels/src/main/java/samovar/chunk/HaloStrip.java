package samovar.chunk;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import samovar.device.Field;
import samovar.grid.Box;

/** A box of one field on its way between chunks, in the field's own precision. */
public final class HaloStrip implements Serializable {
    private static final long serialVersionUID = 1;

    private final Field field;
    private final Box box;

    /** Serialisation copies bytes in bulk, but converts numbers one at a time. */
    private final byte[] packed;

    public HaloStrip(Field field, Box box, double[] values) {
        this.field = field;
        this.box = box;
        if (field.isSinglePrecision()) {
            packed = new byte[Float.BYTES * values.length];
            bytes().asFloatBuffer().put(narrow(values));
        } else {
            packed = new byte[Double.BYTES * values.length];
            bytes().asDoubleBuffer().put(values);
        }
    }

    public Field field() {
        return field;
    }

    public Box box() {
        return box;
    }

    /** The values over the box. */
    public double[] values() {
        double[] values = new double[box.length()];
        if (field.isSinglePrecision()) {
            float[] singles = new float[values.length];
            bytes().asFloatBuffer().get(singles);
            for (int n = 0; n < values.length; n++) {
                values[n] = singles[n];
            }
        } else {
            bytes().asDoubleBuffer().get(values);
        }
        return values;
    }

    private ByteBuffer bytes() {
        return ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static float[] narrow(double[] values) {
        float[] singles = new float[values.length];
        for (int n = 0; n < values.length; n++) {
            singles[n] = (float) values[n];
        }
        return singles;
    }
}
