package samovar.device.aparapi;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** The types of a kernel's arrays. */
enum Elements {
    DOUBLES(Double.BYTES),
    FLOATS(Float.BYTES),
    INTS(Integer.BYTES),
    CHARS(Character.BYTES);

    private final int size;

    Elements(int size) {
        this.size = size;
    }

    static Elements of(Object array) {
        if (array instanceof double[]) {
            return DOUBLES;
        }
        if (array instanceof float[]) {
            return FLOATS;
        }
        return array instanceof int[] ? INTS : CHARS;
    }

    /** The bytes of one. */
    int size() {
        return size;
    }

    long bytes(Object array) {
        return (long) size * Array.getLength(array);
    }

    /** Fills a buffer with an array's values, from one on. */
    void put(Object array, int from, ByteBuffer buffer) {
        int count = buffer.remaining() / size;
        switch (this) {
            case DOUBLES -> buffer.asDoubleBuffer().put((double[]) array, from, count);
            case FLOATS -> buffer.asFloatBuffer().put((float[]) array, from, count);
            case INTS -> buffer.asIntBuffer().put((int[]) array, from, count);
            case CHARS -> buffer.asCharBuffer().put((char[]) array, from, count);
        }
    }

    /** The other way. */
    void get(Object array, int from, ByteBuffer buffer) {
        int count = buffer.remaining() / size;
        switch (this) {
            case DOUBLES -> buffer.asDoubleBuffer().get((double[]) array, from, count);
            case FLOATS -> buffer.asFloatBuffer().get((float[]) array, from, count);
            case INTS -> buffer.asIntBuffer().get((int[]) array, from, count);
            case CHARS -> buffer.asCharBuffer().get((char[]) array, from, count);
        }
    }
}
