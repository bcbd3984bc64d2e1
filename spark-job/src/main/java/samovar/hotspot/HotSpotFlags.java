package samovar.hotspot;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.physics.BadInputException;

/** HotSpot's parameters. The command line wins over the file of {@code -c}, and within either the first wins, as in HotSpot. */
final class HotSpotFlags {
    static final String COMMAND_LINE = "the command line";
    private static final String NONE = "(null)";

    /** What is modelled, with the values that HotSpot takes by default. */
    private static final String DEFAULTS = """
            -c (null) -f (null) -p (null) -o (null) -d (null) -case (null)
            -materials_file (null) -grid_layer_file (null) -init_file (null)
            -steady_file (null) -grid_steady_file (null) -grid_transient_file (null)
            -t_chip 0.00015 -k_chip 100 -p_chip 1.75e6 -material_chip (null)
            -t_interface 2e-5 -k_interface 4 -p_interface 4e6 -material_interface (null)
            -s_spreader 0.03 -t_spreader 0.001 -k_spreader 400 -p_spreader 3.55e6 -material_spreader (null)
            -s_sink 0.06 -t_sink 0.0069 -k_sink 400 -p_sink 3.55e6 -material_sink (null)
            -r_convec 0.1 -c_convec 140.4
            -model_secondary 0 -r_convec_sec 1 -c_convec_sec 140.4 -t_metal 1e-5 -t_c4 0.0001
            -s_sub 0.021 -t_sub 0.001 -s_solder 0.021 -t_solder 0.00094 -s_pcb 0.1 -t_pcb 0.002
            -ambient 318.15 -init_temp 333.15 -sampling_intvl 3.333e-6
            -model_type block -grid_rows 64 -grid_cols 64 -grid_map_mode center -detailed_3D off
            """;

    /** The switches of what is not modelled, which must be off. */
    private static final Map<String, String> NOT_MODELLED = Map.of(
            "-leakage_used", "leakage that rises with temperature",
            "-package_model_used", "the model of fins and fan; give -r_convec and -c_convec",
            "-use_microfluidic_cooling", "microfluidic cooling",
            "-use_microchannels", "microfluidic cooling",
            "-dtm_used", "dynamic thermal management",
            "-block_omit_lateral", "a chip without lateral heat flow");

    /** Those that belong to such a switch or to the floorplanner, or that change no temperature in HotSpot either. */
    private static final Set<String> IDLE = Set.of(StringUtils.split("""
            -thermal_threshold -base_proc_freq -leakage_mode -package_config_file -detailed_3D_used -n_metal -s_c4 -n_c4
            -pumping_pressure -pump_internal_res -inlet_temperature -coolant_material -coolant_capac -coolant_res
            -coolant_visc -wall_material -wall_capac -wall_res -htc
            -wrap_l2 -l2_label -model_rim -rim_thickness -compact_ratio -n_orients
            -P0 -Davg -Kmoves -Rcool -Rreject -Nmax -lambdaA -lambdaT -lambdaW
            """));

    private final Map<String, Setting> values = new LinkedHashMap<>();

    HotSpotFlags(List<String> arguments, Configuration hadoop, Consumer<String> notices) {
        take(
                COMMAND_LINE,
                arguments.stream()
                        .map(word -> word.equals("--case") ? "-case" : word)
                        .toList());
        Set<String> typed = Set.copyOf(values.keySet());
        file("-c")
                .ifPresent(file -> EntryFile.read(file, hadoop)
                        .forEach(line -> take(line.where(), List.of(StringUtils.split(line.text())))));
        Set<String> known = new TreeSet<>(NOT_MODELLED.keySet());
        known.addAll(IDLE);
        known.addAll(take("HotSpot's defaults", List.of(StringUtils.split(DEFAULTS))));
        values.forEach((name, value) -> {
            if (NOT_MODELLED.containsKey(name) && !value.is("0")) {
                throw value.refusal("0: Samovar does not model " + NOT_MODELLED.get(name));
            }
            if (!known.contains(name)) {
                String unknown = "unknown parameter " + Spelling.quote(name)
                        + Spelling.suggestion(name, known).map("; "::concat).orElse("");
                if (typed.contains(name)) {
                    throw value.problem(unknown);
                }
                notices.accept(value.where() + ": passing over the " + unknown);
            }
        });
    }

    Setting get(String name) {
        return Objects.requireNonNull(values.get(name), name);
    }

    Optional<Setting> find(String name) {
        return Optional.ofNullable(values.get(name)).filter(value -> !value.is(NONE));
    }

    Optional<String> file(String name) {
        return find(name).map(Setting::text);
    }

    String requireFile(String name, String meaning) {
        return file(name)
                .orElseThrow(() -> new BadInputException(COMMAND_LINE + ": " + name + " is missing; give " + meaning));
    }

    double positive(String name) {
        return PhysicalValues.positive(get(name));
    }

    double notNegative(String name) {
        return get(name).number(value -> value >= 0, "a number, 0 or more");
    }

    boolean isGridModel() {
        return get("-model_type").choice(List.of("block", "grid")).equals("grid");
    }

    /** As a file that {@code -c} reads. */
    String dump() {
        return values.values().stream()
                .filter(value -> !Set.of("-c", "-d", "-case").contains(value.key()))
                .map(value -> value.key() + "\t" + value.text() + "\n")
                .collect(Collectors.joining());
    }

    /** Takes words that are names and values in turn, and returns the names. */
    private List<String> take(String where, List<String> words) {
        List<String> names = new ArrayList<>();
        for (int at = 0; at < words.size(); at += 2) {
            String name = words.get(at);
            if (!name.startsWith("-") || at + 1 == words.size()) {
                throw new BadInputException(where + ": " + Spelling.quote(name)
                        + (name.startsWith("-") ? " has no value" : " is no parameter") + "; give each as -NAME VALUE");
            }
            values.putIfAbsent(name, Setting.of(where, name, words.get(at + 1)));
            names.add(name);
        }
        return names;
    }
}
