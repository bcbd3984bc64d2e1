package samovar.physics;

import java.io.Serializable;
import java.util.List;

/**
 * What a problem's variables mean. Units are spelt as in the CF conventions, where {@link #PURE} stands for none. They
 * have no spelling for a temperature of unknown zero, which is "K or °C".
 *
 * @param temperature what the temperature is, in words
 * @param materials their names, by the values of {@link Variable#MATERIAL}
 */
public record Legend(
        String temperature,
        String temperatureUnits,
        String fluxUnits,
        String lengthUnits,
        String timeUnits,
        List<String> materials,
        Diffusant diffusant)
        implements Serializable {
    public static final String PURE = "1";

    public Legend {
        materials = List.copyOf(materials);
    }

    /** A variable's name in files. */
    public String label(Variable variable) {
        return switch (variable) {
            case TEMPERATURE -> diffusant.quantity();
            case MATERIAL, LIQUID_FRACTION, SENSITIVITY -> variable.label();
            default -> flux() + "_" + variable.axis().label();
        };
    }

    /** The name of the flux as a vector. */
    public String flux() {
        return diffusant.either("heat_flux", "flux");
    }

    public String description(Variable variable) {
        return switch (variable) {
            case TEMPERATURE -> temperature;
            case MATERIAL -> "material";
            case LIQUID_FRACTION -> "liquid fraction";
            case SENSITIVITY -> "derivative of the first of sensitivity.of by ln k, per volume";
            default -> flux().replace('_', ' ') + " along " + variable.axis().label();
        };
    }

    public String units(Variable variable) {
        return switch (variable) {
            case TEMPERATURE -> temperatureUnits;
            case MATERIAL, LIQUID_FRACTION -> PURE;
            case SENSITIVITY -> "m-3";
            default -> fluxUnits;
        };
    }
}
