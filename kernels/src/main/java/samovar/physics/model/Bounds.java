package samovar.physics.model;

/**
 * What a quantity does throughout a {@link Zone}, proven but for rounding. All three are NaN where it is undefined.
 *
 * @param rough how far it may stray from a smooth function, which a few points would describe. It is 0 where no jump,
 *     kink or narrow peak can hide
 */
public record Bounds(double low, double high, double rough) {
    /** Of a quantity that cannot tell, and is trusted to be smooth. */
    public static final Bounds UNKNOWN = new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0);

    public static Bounds exactly(double value) {
        return new Bounds(value, value, 0);
    }

    /** Of something that may do anything between two values. */
    public static Bounds wild(double low, double high) {
        return new Bounds(low, high, low == high ? 0 : high - low);
    }

    public double width() {
        return low == high ? 0 : high - low;
    }

    /** The greatest magnitude. */
    public double most() {
        return Math.max(-low, high);
    }

    /** The least magnitude. */
    public double least() {
        return Math.max(0, Math.max(low, -high));
    }
}
