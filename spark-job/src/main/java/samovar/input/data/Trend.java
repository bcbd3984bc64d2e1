package samovar.input.data;

/** Part of a formula seen as slope · t + offset, to find where it crosses zero. NaN marks a part of any other form. */
record Trend(double slope, double offset) {
    static final Trend TIME = new Trend(1, 0);
    static final Trend OTHER = new Trend(Double.NaN, Double.NaN);

    static Trend constant(double value) {
        return new Trend(0, value);
    }

    /** The trend of an operation on this and {@code other}, which one of a single argument ignores. */
    Trend apply(Operation operation, Trend other) {
        if (slope == 0 && other.slope == 0) {
            return constant(operation.arithmetic.applyAsDouble(offset, other.offset));
        }
        return switch (operation) {
            case ADD -> new Trend(slope + other.slope, offset + other.offset);
            case SUBTRACT -> new Trend(slope - other.slope, offset - other.offset);
            case NEGATE -> new Trend(-slope, -offset);
            case MULTIPLY ->
                slope == 0 || other.slope == 0
                        ? new Trend(slope * other.offset + offset * other.slope, offset * other.offset)
                        : OTHER;
            case DIVIDE -> other.slope == 0 ? new Trend(slope / other.offset, offset / other.offset) : OTHER;
            default -> OTHER;
        };
    }

    /** When it is zero; not finite if that is never or unknown. */
    double root() {
        return 0 - offset / slope;
    }
}
