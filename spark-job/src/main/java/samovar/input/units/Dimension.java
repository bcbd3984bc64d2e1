package samovar.input.units;

import samovar.physics.Diffusant;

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
    POWER_DENSITY("power per volume", "W/m³"),
    CONCENTRATION("concentration", "mol/m³"),
    DIFFUSIVITY("diffusivity", "m²/s"),
    RATE("rate", "s⁻¹"),
    MOLAR_FLOW("amount per time", "mol/s"),
    MOLAR_FLUX("molar flux", "mol/(m² s)"),
    MOLAR_SOURCE("amount per volume and time", "mol/(m³ s)");

    private final String noun;
    private final String example;

    Dimension(String noun, String example) {
        this.noun = noun;
        this.example = example;
    }

    /** What the same key measures in a case of something that diffuses. */
    public Dimension of(Diffusant diffusant) {
        return diffusant == Diffusant.HEAT
                ? this
                : switch (this) {
                    case TEMPERATURE -> CONCENTRATION;
                    case CONDUCTANCE -> VELOCITY;
                    case POWER -> MOLAR_FLOW;
                    case HEAT_FLUX -> MOLAR_FLUX;
                    case POWER_DENSITY -> MOLAR_SOURCE;
                    default -> this;
                };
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
