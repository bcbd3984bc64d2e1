package samovar.hotspot;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import samovar.hotspot.ChipPackage.PackageNode;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.physics.BadInputException;

/** The text of HotSpot's files of temperatures. */
record HotSpotFormats(ChipPackage chip, LayerMap.Mode mode, int rows, int columns) {
    /** Where a layer has no solid, as in an overhang of no width, it takes the layer's mean. */
    double temperature(List<LayerMap> maps, PackageNode node) {
        return temperature(maps, node.slab(), node.area(), node.isBlock() ? mode : LayerMap.Mode.AVG);
    }

    /** A line for each node. */
    String steady(List<LayerMap> maps) {
        StringBuilder text = new StringBuilder();
        chip.nodes()
                .forEach(node -> kelvin(text.append(node.name()).append('\t'), temperature(maps, node))
                        .append('\n'));
        return text.toString();
    }

    /** Each layer over the chip, with a line for each cell of HotSpot's grid. */
    String grid(List<LayerMap> maps) {
        // Cells that are finer than those solved on are interpolated.
        LayerMap.Mode how =
                Math.max(rows, columns) > PackageGrid.MOST_EVEN_CELLS ? LayerMap.Mode.CENTER : LayerMap.Mode.AVG;
        StringBuilder text = new StringBuilder();
        for (int slab = 0; slab < maps.size(); slab++) {
            text.append("Layer ").append(slab).append(":\n");
            for (int cell = 0; cell < rows * columns; cell++) {
                double mean = temperature(maps, slab, chip.chip().cell(cell, rows, columns), how);
                kelvin(text.append(cell).append('\t'), mean).append('\n');
            }
        }
        return text.toString();
    }

    /** A line of a temperature trace. */
    static String row(int blocks, IntToDoubleFunction temperature) {
        StringBuilder line = new StringBuilder();
        for (int block = 0; block < blocks; block++) {
            kelvin(line, temperature.applyAsDouble(block)).append(block + 1 < blocks ? '\t' : '\n');
        }
        return line.toString();
    }

    /** Reads what {@link #steady} writes. It must have every node. */
    Map<PackageNode, Double> read(String file, Configuration hadoop) {
        Map<String, Setting> given = new LinkedHashMap<>();
        for (Setting line : EntryFile.read(file, hadoop)) {
            String[] words = StringUtils.split(line.text());
            if (words.length != 2 || given.put(words[0], Setting.of(line.where(), words[0], words[1])) != null) {
                throw line.refusal("a name that no earlier line has, and a temperature in K");
            }
        }
        Map<PackageNode, Double> temperatures = new LinkedHashMap<>();
        for (PackageNode node : chip.nodes()) {
            Setting value = given.remove(node.name());
            if (value == null) {
                throw new BadInputException(file + ": it has no line for " + Spelling.quote(node.name())
                        + "; give the -steady_file of a run with the same layers and floorplans");
            }
            temperatures.put(node, PhysicalValues.positive(value));
        }
        given.values().stream().findFirst().ifPresent(extra -> {
            throw extra.problem("the package has no " + Spelling.quote(extra.key()));
        });
        return temperatures;
    }

    private double temperature(List<LayerMap> maps, int slab, Rectangle area, LayerMap.Mode how) {
        double value = maps.get(slab).of(area, how);
        return Double.isFinite(value)
                ? value
                : maps.get(slab).of(chip.slabs().get(slab).outline(), LayerMap.Mode.AVG);
    }

    /** With two decimals. */
    private static StringBuilder kelvin(StringBuilder text, double temperature) {
        long hundredths = Math.round(Math.abs(temperature) * 100);
        return text.append(temperature < 0 ? "-" : "")
                .append(hundredths / 100)
                .append(hundredths % 100 < 10 ? ".0" : ".")
                .append(hundredths % 100);
    }
}
