package samovar.input.units;

/** What a key measures. */
public enum Dimension {
    PURE("a pure number", "%"),
    LENGTH("length", "m"),
    TIME("time", "s"),
    TEMPERATURE("temperature", "K"),
    VELOCITY("velocity", "m/s"),
    PRESSURE("pressure", "Pa"),
    DENSITY("density", "kg/m³"),
    SPECIFIC_HEAT("specific heat", "J/(kg K)"),
    LATENT_HEAT("energy per mass", "J/kg"),
    CONDUCTIVITY("conductivity", "W/(m K)"),
    CONDUCTANCE("conductance per area", "W/(m² K)"),
    VOLTAGE("voltage", "V"),
    CURRENT("current", "A"),
    ELECTRICAL_CONDUCTIVITY("electrical conductivity", "S/m"),
    POWER("power", "W"),
    HEAT_FLUX("heat flux", "W/m²"),
    POWER_DENSITY("power per volume", "W/m³");

    private final String noun;
    private final String example;

    Dimension(String noun, String example) {
        this.noun = noun;
        this.example = example;
    }

    /** A unit that has this dimension. */
    String example() {
        return example;
    }

    /** The units that it accepts, for a message. */
    public String accepted() {
        return "a unit of " + noun + ", such as " + example;
    }
}
