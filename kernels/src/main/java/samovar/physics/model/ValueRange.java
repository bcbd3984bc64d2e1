package samovar.physics.model;

/** What a value may be. */
public enum ValueRange {
    FINITE(-Double.MAX_VALUE, Double.MAX_VALUE, "a finite number"),
    NOT_NEGATIVE(0, Double.MAX_VALUE, "a finite number, 0 or more"),
    POSITIVE(Double.MIN_VALUE, Double.MAX_VALUE, "a finite number above 0"),
    SHARE(0, 1, "from 0 to 1"),
    KELVIN(0, Double.MAX_VALUE, "in kelvin, so finite and 0 or more, since the case has radiation"),
    CELSIUS(TemperatureScale.CELSIUS.absoluteZero(), Double.MAX_VALUE, "finite, and -273.15 °C or more");

    private final double least;
    private final double most;
    private final String wording;

    ValueRange(double least, double most, String wording) {
        this.least = least;
        this.most = most;
        this.wording = wording;
    }

    public boolean accepts(double value) {
        return least <= value && value <= most;
    }

    /** The accepted value that is nearest to one; the least, for NaN. */
    public double nearest(double value) {
        return value > least ? Math.min(value, most) : least;
    }

    public String wording() {
        return wording;
    }
}
