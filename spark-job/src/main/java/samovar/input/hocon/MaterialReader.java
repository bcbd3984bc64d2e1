package samovar.input.hocon;

import static samovar.physics.model.Quantity.Variable.SPACE;
import static samovar.physics.model.Quantity.Variable.TEMPERATURE;
import static samovar.physics.model.Quantity.Variable.TIME;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import samovar.grid.Axis;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.units.Dimension;
import samovar.physics.Diffusant;
import samovar.physics.model.Contact;
import samovar.physics.model.Material;
import samovar.physics.model.Melting;
import samovar.physics.model.Quantity;
import samovar.physics.model.Solute;
import samovar.physics.model.ValueRange;

/** Reads {@code materials} and {@code contacts}, and finds materials by their names. */
final class MaterialReader {
    private static final String VOID = "void";
    private static final int MOST = 4096;

    /** The materials that need no definition. They are read when a case first needs one. */
    private static final class Library {
        static final ConfigObject MATERIALS = ConfigFactory.parseResources(
                        MaterialReader.class, "/samovar/input/materials.conf")
                .resolve()
                .root();
    }

    private final QuantityReader quantities;
    private final List<Axis> axes;
    private final boolean needCapacity;
    private final List<Material> materials = new ArrayList<>();
    private final Map<String, List<Quantity>> electrical = new LinkedHashMap<>();
    private final Set<Integer> painted = new TreeSet<>();
    private final Map<String, Integer> places = new LinkedHashMap<>();

    MaterialReader(
            Group root,
            Map<String, Setting> ofBlocks,
            QuantityReader quantities,
            List<Axis> axes,
            boolean needCapacity) {
        this.quantities = quantities;
        this.axes = axes;
        this.needCapacity = needCapacity;
        String accepted = "a group of up to " + MOST + " materials, such as { "
                + quantities.diffusant().either("steel.conductivity = 52", "film.diffusivity = 1e-12") + " }";
        Map<String, Setting> named = new LinkedHashMap<>(root.named("materials", accepted));
        ofBlocks.forEach(named::putIfAbsent);
        if (named.size() > MOST) {
            throw root.find("materials")
                    .orElseGet(() -> root.require("layers", accepted))
                    .refusal(accepted);
        }
        named.forEach(this::define);
        places.put(VOID, Material.VOID);
    }

    List<Material> all() {
        return List.copyOf(materials);
    }

    /** Of the materials that have one, by their names. */
    Map<String, List<Quantity>> electricalConductivities() {
        return new LinkedHashMap<>(electrical);
    }

    /** The place of the material that a region paints. Only such a one needs a heat capacity. */
    int painted(Setting name) {
        String meant = name.text().toLowerCase(Locale.ROOT);
        if (hasLibrary()
                && places.keySet().stream().noneMatch(meant::equalsIgnoreCase)
                && Library.MATERIALS.containsKey(meant)) {
            define(meant, new Setting(name.where(), "materials." + meant, Library.MATERIALS.get(meant)));
        }
        int place = place(name);
        if (place != Material.VOID) {
            painted.add(place);
        }
        if (needCapacity && place != Material.VOID) {
            requireCapacity(place, "a case with time.end");
        }
        return place;
    }

    /** The place of the one material that flows. */
    int moving(Setting name) {
        int place = place(name);
        if (!painted.contains(place)) {
            throw name.refusal("a material that a region paints");
        }
        requireCapacity(place, "a material that flows");
        return place;
    }

    /** For a flow of all that is painted. */
    void requireCapacities() {
        painted.forEach(place -> requireCapacity(place, "a flow with no flow.material"));
    }

    private void requireCapacity(int place, String who) {
        Material material = materials.get(place);
        if (!material.storesHeat()) {
            throw material.origin()
                    .refuse((material.density() == null ? "density" : "specific-heat") + " is missing; " + who
                            + " needs a heat capacity, from density and specific-heat");
        }
    }

    List<Contact> contacts(Setting list) {
        Set<Set<Integer>> pairs = new HashSet<>();
        List<Contact> contacts = new ArrayList<>();
        for (Setting item : list.list("a list in brackets of { between = [A, B], conductance = H }")) {
            Group contact = new Group(item, "between", "conductance");
            String accepted = "a list of two different materials, neither of them void";
            Setting between = contact.require("between", accepted);
            List<Integer> pair =
                    between.list(2, accepted).stream().map(this::place).toList();
            if (pair.contains(Material.VOID) || pair.get(0).equals(pair.get(1))) {
                throw between.refusal(accepted);
            }
            if (!pairs.add(Set.copyOf(pair))) {
                throw between.refusal("a pair that no earlier contact has");
            }
            double conductance = contact.require(
                            "conductance",
                            "a number, in " + quantities.diffusant().either("W/(m² K)", "m/s"))
                    .number(
                            Dimension.CONDUCTANCE.of(quantities.diffusant()),
                            ValueRange.NOT_NEGATIVE::accepts,
                            ValueRange.NOT_NEGATIVE.wording());
            contacts.add(new Contact(pair.get(0), pair.get(1), conductance));
        }
        return List.copyOf(contacts);
    }

    private void define(String name, Setting setting) {
        places.put(name, materials.size());
        materials.add(material(name, setting));
    }

    /** Letter case counts only between materials that differ in nothing else. */
    private int place(Setting setting) {
        String name = setting.string("the name of a material");
        Integer exact = places.get(name);
        List<Integer> meant = exact != null
                ? List.of(exact)
                : places.keySet().stream()
                        .filter(name::equalsIgnoreCase)
                        .map(places::get)
                        .toList();
        if (meant.size() != 1) {
            throw setting.problem(setting.key() + ": unknown material " + Spelling.quote(name) + "; "
                    + Spelling.advice(name, places.keySet())
                    + (hasLibrary()
                            ? ". Layers and regions may also take one of the library's: "
                                    + String.join(", ", new TreeSet<>(Library.MATERIALS.keySet()))
                            : ""));
        }
        return meant.get(0);
    }

    private Material material(String name, Setting setting) {
        if (name.equals(VOID)) {
            throw setting.problem(setting.key() + " is built in, as empty space; choose another name");
        }
        if (quantities.diffusant() == Diffusant.SPECIES) {
            return solvent(name, new Group(setting, "diffusivity", "solubility", "reaction"));
        }
        Group material =
                new Group(setting, "conductivity", "electrical-conductivity", "density", "specific-heat", "melting");
        Setting given = material.require("conductivity", "a number, in W/(m K), or a list with one for each axis");
        List<Quantity> conductivity = alongAxes(given, Dimension.CONDUCTIVITY, SPACE, TIME, TEMPERATURE);
        material.find("electrical-conductivity")
                .ifPresent(one ->
                        electrical.put(name, alongAxes(one, Dimension.ELECTRICAL_CONDUCTIVITY, SPACE, TEMPERATURE)));
        Melting melting = material.group("melting", "temperature", "range", "latent-heat")
                .map(this::melting)
                .orElse(null);
        return new Material(
                name,
                conductivity,
                material.find("density")
                        .map(one -> quantities.read(one, Dimension.DENSITY, ValueRange.POSITIVE, SPACE))
                        .orElse(null),
                material.find("specific-heat")
                        .map(one -> specificHeat(one, melting != null))
                        .orElse(null),
                melting,
                setting.origin());
    }

    private Material solvent(String name, Group material) {
        Setting diffusivity = material.require("diffusivity", "a number, in m²/s, or a list with one for each axis");
        return Solute.material(
                name,
                alongAxes(diffusivity, Dimension.DIFFUSIVITY, SPACE, TIME, TEMPERATURE),
                material.find("solubility").map(this::solubility).orElse(1.0),
                material.find("reaction")
                        .map(one ->
                                quantities.law(one, Dimension.RATE, ValueRange.NOT_NEGATIVE, SPACE, TIME, TEMPERATURE))
                        .orElse(null),
                material.setting().origin());
    }

    private double solubility(Setting setting) {
        if (!(setting.value() instanceof ConfigObject)
                && quantities.read(setting, Dimension.PURE, ValueRange.POSITIVE)
                        instanceof Quantity.Constant constant) {
            return constant.value();
        }
        throw setting.refusal("one number above 0 for the whole material");
    }

    /** The library has thermal properties only. */
    private boolean hasLibrary() {
        return quantities.diffusant() == Diffusant.HEAT;
    }

    private Quantity specificHeat(Setting setting, boolean melts) {
        Quantity heat = quantities.read(setting, Dimension.SPECIFIC_HEAT, ValueRange.POSITIVE, SPACE, TEMPERATURE);
        if (heat.dependsOn(SPACE) && (melts || heat.dependsOn(TEMPERATURE))) {
            throw setting.refusal(
                    "the same everywhere in a material that melts, or whose specific heat varies with T; let the density vary in space instead");
        }
        return heat;
    }

    private Melting melting(Group melting) {
        return new Melting(
                quantities.oneTemperature(
                        melting.require("temperature", "the middle of the range over which it melts")),
                melting.find("range").map(quantities::difference).orElse(0.0),
                melting.require("latent-heat", "a number, in J/kg")
                        .number(
                                Dimension.LATENT_HEAT,
                                ValueRange.NOT_NEGATIVE::accepts,
                                ValueRange.NOT_NEGATIVE.wording()));
    }

    /** A conductivity along x, y and z, from one value or a list with one for each axis of the grid. */
    private List<Quantity> alongAxes(Setting given, Dimension dimension, Quantity.Variable... allowed) {
        List<Quantity> values = (given.isList() ? ShapeReader.perAxis(given, axes) : List.of(given))
                .stream()
                        .map(one -> quantities.law(one, dimension, ValueRange.NOT_NEGATIVE, allowed))
                        .toList();
        return Axis.ALL.stream()
                .map(axis -> values.get(Math.min(axis.ordinal(), values.size() - 1)))
                .toList();
    }
}
