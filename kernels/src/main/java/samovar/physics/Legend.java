package samovar.physics;

import java.io.Serializable;
import java.util.List;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;

/**
 * What a problem's variables mean. Units are spelt as in the CF conventions, where {@link #PURE} stands for none.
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
        List<String> materials)
        implements Serializable {
    public static final String PURE = "1";

    public Legend {
        materials = List.copyOf(materials);
    }

    /** For a model in metres and seconds. */
    public static Legend of(HeatModel model, String temperature, String temperatureUnits, String fluxUnits) {
        List<String> names = model.materials().stream().map(Material::name).toList();
        return new Legend(temperature, temperatureUnits, fluxUnits, "m", "s", names);
    }

    public String description(Variable variable) {
        return switch (variable) {
            case TEMPERATURE -> temperature;
            case MATERIAL -> "material";
            default -> "heat flux along " + variable.axis().label();
        };
    }

    public String units(Variable variable) {
        return switch (variable) {
            case TEMPERATURE -> temperatureUnits;
            case MATERIAL -> PURE;
            default -> fluxUnits;
        };
    }
}
