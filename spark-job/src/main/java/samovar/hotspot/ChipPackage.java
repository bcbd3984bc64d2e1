package samovar.hotspot;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import samovar.input.data.DataFiles;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.settings.TextFile;
import samovar.input.table.Floorplan;
import samovar.input.table.Floorplan.Block;
import samovar.physics.BadInputException;

/** The layers that HotSpot's parameters describe, from the circuit board, if there is one, up to the sink. */
final class ChipPackage {
    /** HotSpot has no parameters for these. The conductivities give the drops that it reports across each layer. */
    private static final Substance BOARD = new Substance(3, 1.32e6);

    private static final Substance SOLDER = new Substance(1 / 0.06, 2.1e6);
    private static final Substance SUBSTRATE = new Substance(2, 1.6e6);
    private static final Substance BUMPS = new Substance(1.25, 1.65e6);
    private static final Substance WIRING = new Substance(400, 3.55e6);

    private static final int MOST_LAYERS = 200;

    /**
     * What HotSpot gives one temperature: a block in a layer, or one side of a layer's overhang.
     *
     * @param slab a place in {@link #slabs}
     */
    record PackageNode(String name, int slab, Rectangle area, boolean isBlock) {}

    private final HotSpotFlags flags;
    private final Configuration hadoop;
    private final DataFiles files;
    private final Substance.Catalogue catalogue;
    private final boolean hasBoard;
    private final List<Slab> slabs = new ArrayList<>();
    private final Rectangle chip;

    ChipPackage(HotSpotFlags flags, DataFiles files, Configuration hadoop) {
        this.flags = flags;
        this.hadoop = hadoop;
        this.files = files;
        this.catalogue = new Substance.Catalogue(flags.file("-materials_file"), hadoop);
        this.hasBoard = flags.get("-model_secondary").whole(0, 1) == 1;
        List<Slab> dies = flags.file("-grid_layer_file").map(this::layerFile).orElseGet(this::singleDie);
        this.chip = dies.stream().map(Slab::outline).reduce(Rectangle::with).orElseThrow();
        if (hasBoard) {
            addSecondaryPath(dies.get(0).plan());
        }
        slabs.addAll(dies);
        Slab.Plan top = dies.get(dies.size() - 1).plan();
        double spreader = side("-s_spreader", Math.max(chip.width(), chip.height()), "the chip");
        slabs.add(new Slab("spreader", "hsp_", flags.positive("-t_spreader"), substance("spreader"), spreader, top));
        slabs.add(cooled(
                "sink", "hsink_", substance("sink"), side("-s_sink", spreader, "-s_spreader"), "-c_convec", top));
    }

    List<Slab> slabs() {
        return slabs;
    }

    /** What the dies cover. */
    Rectangle chip() {
        return chip;
    }

    boolean hasBoard() {
        return hasBoard;
    }

    /** The height of a slab's lower face, summed in decimal as a case's layers are. */
    double floor(int slab) {
        return slabs.stream()
                .limit(slab)
                .map(one -> BigDecimal.valueOf(one.thickness()))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
    }

    /** In the order of HotSpot's steady file. */
    List<PackageNode> nodes() {
        List<PackageNode> nodes = new ArrayList<>();
        for (int n = 0; n < slabs.size(); n++) {
            Slab slab = slabs.get(n);
            for (Block block : slab.blocks()) {
                nodes.add(new PackageNode(
                        slab.prefix() + block.name(), n, slab.plan().place(block), true));
            }
        }
        int blocks = nodes.size();
        int sink = slabs.size() - 1;
        BiConsumer<Integer, List<Rectangle>> add = (slab, sides) -> sides.forEach(
                area -> nodes.add(new PackageNode("inode_" + (nodes.size() - blocks), slab, area, false)));
        add.accept(sink - 1, outline(sink - 1).around(chip));
        add.accept(sink, outline(sink - 1).around(chip));
        add.accept(sink, outline(sink).around(outline(sink - 1)));
        if (hasBoard) {
            add.accept(2, outline(2).around(chip));
            add.accept(1, outline(1).around(chip));
            add.accept(0, outline(1).around(chip));
            add.accept(0, outline(0).around(outline(1)));
        }
        return nodes;
    }

    private Rectangle outline(int slab) {
        return slabs.get(slab).outline();
    }

    private List<Slab> singleDie() {
        flags.requireFile("-f", "the floorplan, or else a -grid_layer_file");
        Slab.Plan plan = plan(flags.get("-f"), flags.get("-f").text(), false);
        return List.of(
                new Slab("layer_die", "", flags.positive("-t_chip"), substance("chip"), null, plan, true, true),
                new Slab("interface", "iface_", flags.positive("-t_interface"), substance("interface"), null, plan));
    }

    private List<Slab> layerFile(String file) {
        boolean isDetailed =
                flags.get("-detailed_3D").choice(List.of("on", "off")).equals("on");
        EntryFile entries = new EntryFile(file, hadoop);
        List<Slab> dies = new ArrayList<>();
        do {
            entries.next("the layer's number")
                    .number(
                            number -> number == dies.size() && number < MOST_LAYERS,
                            dies.size() + ": at most " + MOST_LAYERS + " layers, counted from 0");
            boolean sideways = isYes(entries.next("whether heat flows sideways"));
            boolean isPowered = isYes(entries.next("whether it has power"));
            Setting material = entries.next("its heat capacity or its material");
            Substance substance = Setting.looksNumeric(material.text())
                    ? new Substance(
                            1 / PhysicalValues.positive(entries.next("its resistivity")),
                            PhysicalValues.positive(material))
                    : catalogue.solid(material);
            double thickness = PhysicalValues.positive(entries.next("its thickness"));
            Setting floorplan = entries.next("its floorplan");
            if (floorplan.text().toLowerCase(Locale.ROOT).endsWith(".csv")) {
                throw floorplan.refusal("a .flp file: Samovar does not model microfluidic channels");
            }
            // HotSpot looks in the working folder.
            String found = TextFile.exists(floorplan.text(), hadoop)
                    ? floorplan.text()
                    : TextFile.beside(file, floorplan.text());
            String name = "layer_" + (dies.size() + (hasBoard ? 3 : 0));
            dies.add(new Slab(
                    name,
                    name + "_",
                    thickness,
                    substance,
                    null,
                    plan(floorplan, found, isDetailed),
                    isPowered,
                    sideways));
        } while (entries.hasNext());
        if (dies.stream().noneMatch(Slab::isPowered)) {
            throw new BadInputException(file + ": no layer has power; give one a Y in its third line");
        }
        return dies;
    }

    private static boolean isYes(Setting answer) {
        return answer.choice(List.of("y", "n", "yes", "no")).startsWith("y");
    }

    private Slab.Plan plan(Setting naming, String file, boolean isDetailed) {
        Floorplan floorplan = files.floorplan(TextFile.path(file), naming.origin());
        floorplan.blocks().stream()
                .filter(block -> block.filling() != null && !isDetailed)
                .findFirst()
                .ifPresent(block -> {
                    throw new BadInputException(
                            file + ":" + block.line() + ": the block " + Spelling.quote(block.name())
                                    + " has a material of its own, which needs a -grid_layer_file and -detailed_3D on");
                });
        return new Slab.Plan(file, floorplan);
    }

    /** A layer file lists the bumps and the wiring itself, if it wants them. */
    private void addSecondaryPath(Slab.Plan plan) {
        double widest = Math.max(chip.width(), chip.height());
        double solder = side("-s_solder", widest, "the chip");
        slabs.add(cooled("pcb", "pcb_", BOARD, side("-s_pcb", solder, "-s_solder"), "-c_convec_sec", plan));
        slabs.add(new Slab("solder", "solder_", flags.positive("-t_solder"), SOLDER, solder, plan));
        slabs.add(new Slab(
                "substrate", "sub_", flags.positive("-t_sub"), SUBSTRATE, side("-s_sub", widest, "the chip"), plan));
        if (flags.find("-grid_layer_file").isEmpty()) {
            slabs.add(new Slab("bumps", "c4_", flags.positive("-t_c4"), BUMPS, null, plan));
            slabs.add(new Slab("wiring", "metal_", flags.positive("-t_metal"), WIRING, null, plan));
        }
    }

    /** An outermost layer. The heat capacity of its fins is spread through it. */
    private Slab cooled(String name, String prefix, Substance bare, double side, String fins, Slab.Plan plan) {
        double thickness = flags.positive("-t_" + name);
        double heatCapacity = bare.heatCapacity() + flags.notNegative(fins) / (side * side * thickness);
        return new Slab(name, prefix, thickness, new Substance(bare.conductivity(), heatCapacity), side, plan);
    }

    private double side(String name, double least, String inner) {
        return flags.get(name).number(side -> side >= least, "at least the side of " + inner + ", " + least + " m");
    }

    private Substance substance(String part) {
        return flags.find("-material_" + part)
                .map(catalogue::solid)
                .orElseGet(() -> new Substance(flags.positive("-k_" + part), flags.positive("-p_" + part)));
    }
}
