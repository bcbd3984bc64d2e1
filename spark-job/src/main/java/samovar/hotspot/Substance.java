package samovar.hotspot;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;

/**
 * A material as HotSpot describes one.
 *
 * @param conductivity in W/(m K)
 * @param heatCapacity ρc, in J/(m³ K)
 */
record Substance(double conductivity, double heatCapacity) {
    /** The materials of {@code -materials_file}. A fluid is known by name only. */
    static final class Catalogue {
        private final Map<String, Optional<Substance>> named = new LinkedHashMap<>();

        Catalogue(Optional<String> file, Configuration hadoop) {
            file.map(name -> new EntryFile(name, hadoop)).ifPresent(entries -> {
                while (entries.hasNext()) {
                    String name = entries.next("a material's name").text();
                    boolean isSolid = entries.next("the material's type")
                            .choice(List.of("solid", "fluid"))
                            .equals("solid");
                    Substance substance = new Substance(
                            PhysicalValues.positive(entries.next("the thermal conductivity")),
                            PhysicalValues.positive(entries.next("the volumetric heat capacity")));
                    if (!isSolid) {
                        PhysicalValues.positive(entries.next("the dynamic viscosity"));
                    }
                    named.putIfAbsent(name, Optional.of(substance).filter(any -> isSolid));
                }
            });
        }

        Substance solid(Setting name) {
            Optional<Substance> found = named.get(name.text());
            if (found == null) {
                throw name.refusal(
                        named.isEmpty()
                                ? "defined in a -materials_file"
                                : "one that the -materials_file defines; "
                                        + Spelling.advice(name.text(), named.keySet()));
            }
            return found.orElseThrow(() -> name.refusal("a solid: Samovar does not model microfluidic cooling"));
        }
    }
}
