package samovar.combine;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable matrix of up to 2 GB, which may be empty. Two are equal if their types, shapes and bits are.
 *
 * <p>The factories copy a column-major array, in which element (i, j) is number {@code i + j * leadingDimension}. As in
 * BLACS, a leading dimension below the number of rows is taken as that number. A complex element is two entries of the
 * array, the real part first. They throw {@link IllegalArgumentException} for a negative size, a matrix that is too
 * large or an array that is too short.
 */
public final class Matrix implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MAX_BYTES = 2_000_000_000;

    /** The type of a matrix's elements. */
    public enum Type {
        INT(1, Integer.BYTES),
        FLOAT(1, Float.BYTES),
        DOUBLE(1, Double.BYTES),
        COMPLEX_FLOAT(2, Float.BYTES),
        COMPLEX_DOUBLE(2, Double.BYTES);

        private final int parts;
        private final int partBytes;

        Type(int parts, int partBytes) {
            this.parts = parts;
            this.partBytes = partBytes;
        }

        private int bytes() {
            return parts * partBytes;
        }
    }

    /** Writes a stretch of the caller's array at a buffer's position, which stays where it is. */
    private interface Copier {
        void copy(ByteBuffer target, int start, int length);
    }

    private final Type type;
    private final int rows;
    private final int columns;

    /** The columns, end to end. Bytes, because Java's serialization of numbers would drop a NaN's sign and payload. */
    private final byte[] bytes;

    private Matrix(Type type, int rows, int columns, byte[] bytes) {
        this.type = type;
        this.rows = rows;
        this.columns = columns;
        this.bytes = bytes;
    }

    public static Matrix ofInts(int rows, int columns, int[] values, int leadingDimension) {
        Copier copier = (target, start, length) -> target.asIntBuffer().put(values, start, length);
        return pack(Type.INT, rows, columns, leadingDimension, values.length, copier);
    }

    public static Matrix ofFloats(int rows, int columns, float[] values, int leadingDimension) {
        return pack(Type.FLOAT, rows, columns, leadingDimension, values.length, copier(values));
    }

    public static Matrix ofDoubles(int rows, int columns, double[] values, int leadingDimension) {
        return pack(Type.DOUBLE, rows, columns, leadingDimension, values.length, copier(values));
    }

    public static Matrix ofComplexFloats(int rows, int columns, float[] values, int leadingDimension) {
        return pack(Type.COMPLEX_FLOAT, rows, columns, leadingDimension, values.length, copier(values));
    }

    public static Matrix ofComplexDoubles(int rows, int columns, double[] values, int leadingDimension) {
        return pack(Type.COMPLEX_DOUBLE, rows, columns, leadingDimension, values.length, copier(values));
    }

    public Type type() {
        return type;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /**
     * A copy of the elements, column by column with no gaps.
     *
     * @throws IllegalStateException unless the type is {@code INT}
     */
    public int[] toInts() {
        int[] values = new int[entries("ints", type == Type.INT)];
        ByteBuffer.wrap(bytes).asIntBuffer().get(values);
        return values;
    }

    /**
     * A copy of the elements, column by column with no gaps.
     *
     * @throws IllegalStateException unless the type is {@code FLOAT} or {@code COMPLEX_FLOAT}
     */
    public float[] toFloats() {
        float[] values = new float[entries("floats", type == Type.FLOAT || type == Type.COMPLEX_FLOAT)];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(values);
        return values;
    }

    /**
     * A copy of the elements, column by column with no gaps.
     *
     * @throws IllegalStateException unless the type is {@code DOUBLE} or {@code COMPLEX_DOUBLE}
     */
    public double[] toDoubles() {
        double[] values = new double[entries("doubles", type == Type.DOUBLE || type == Type.COMPLEX_DOUBLE)];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(values);
        return values;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix that
                && type == that.type
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type.ordinal(), rows, columns, Arrays.hashCode(bytes));
    }

    @Override
    public String toString() {
        return describe(type, rows, columns);
    }

    int size() {
        return rows * columns;
    }

    /** |x|, or |re| + |im| rounded to the element's precision. A double holds that of any int exactly. */
    double magnitude(int element) {
        double real = Math.abs(part(element, 0));
        return switch (type) {
            case INT, FLOAT, DOUBLE -> real;
            case COMPLEX_FLOAT -> (float) real + (float) Math.abs(part(element, 1));
            case COMPLEX_DOUBLE -> real + Math.abs(part(element, 1));
        };
    }

    /**
     * Orders an element of two matrices by real part, then imaginary part, with NaN above all and the zeros level. What
     * that leaves level is ordered by its bits, so that only identical elements tie.
     */
    int compareAlgebraically(int element, Matrix other) {
        for (int part = 0; part < type.parts; part++) {
            // Adding 0 turns −0 into +0.
            int order = Double.compare(part(element, part) + 0.0, other.part(element, part) + 0.0);
            if (order != 0) {
                return order;
            }
        }
        int start = element * type.bytes();
        int end = start + type.bytes();
        return Arrays.compareUnsigned(other.bytes, start, end, bytes, start, end);
    }

    /** This matrix's elements where {@code kept} holds, and the other's elsewhere. Asks once about each element. */
    Matrix blend(Matrix other, IntPredicate kept) {
        byte[] blended = bytes.clone();
        int width = type.bytes();
        for (int element = 0; element < size(); element++) {
            if (!kept.test(element)) {
                System.arraycopy(other.bytes, element * width, blended, element * width, width);
            }
        }
        return new Matrix(type, rows, columns, blended);
    }

    private double part(int element, int part) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        int start = element * type.bytes() + part * type.partBytes;
        return switch (type) {
            case INT -> (double) buffer.getInt(start);
            case FLOAT, COMPLEX_FLOAT -> (double) buffer.getFloat(start);
            case DOUBLE, COMPLEX_DOUBLE -> buffer.getDouble(start);
        };
    }

    private int entries(String asked, boolean held) {
        if (!held) {
            throw new IllegalStateException("a " + this + " does not hold " + asked);
        }
        return size() * type.parts;
    }

    private static Copier copier(float[] values) {
        return (target, start, length) -> target.asFloatBuffer().put(values, start, length);
    }

    private static Copier copier(double[] values) {
        return (target, start, length) -> target.asDoubleBuffer().put(values, start, length);
    }

    private static Matrix pack(Type type, int rows, int columns, int leadingDimension, int length, Copier copier) {
        long size = (long) rows * columns;
        if (rows < 0 || columns < 0 || size > MAX_BYTES / type.bytes()) {
            throw new IllegalArgumentException("there can be no " + describe(type, rows, columns)
                    + ". Accepted: sizes of 0 or more, and at most " + MAX_BYTES / type.bytes() + " elements");
        }
        int stride = Math.max(leadingDimension, rows);
        long needed = size == 0 ? 0 : ((columns - 1L) * stride + rows) * type.parts;
        if (length < needed) {
            throw new IllegalArgumentException("a " + describe(type, rows, columns) + " with leading dimension "
                    + stride + " needs an array of at least " + needed + " numbers, but this one has " + length);
        }
        ByteBuffer packed = ByteBuffer.allocate((int) size * type.bytes());
        for (int column = 0; packed.hasRemaining(); column++) {
            copier.copy(packed, column * stride * type.parts, rows * type.parts);
            packed.position(packed.position() + rows * type.bytes());
        }
        return new Matrix(type, rows, columns, packed.array());
    }

    private static String describe(Type type, int rows, int columns) {
        return rows + "x" + columns + " " + type.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " matrix";
    }
}
