package samovar.output;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import samovar.output.impedance.ImpedanceTables;
import samovar.output.impedance.ModelArchive;
import samovar.output.impedance.Subcircuits;
import samovar.physics.reduced.Impedance;
import samovar.storage.Location;

/** What the thermal-impedance study adds to a result folder. */
public final class ImpedanceFiles {
    private static final String CURVES = "impedance.csv";
    private static final String NETWORKS = "impedance-networks.csv";
    private static final String CIRCUITS = "impedance.cir";
    private static final String MODEL = "impedance.npz";
    static final List<String> NAMES = List.of(CURVES, NETWORKS, CIRCUITS, MODEL);

    private ImpedanceFiles() {}

    /** Writes nothing if there are only resistances. */
    public static void write(Impedance found, Location folder) {
        Impedance.Dynamics dynamics = found.dynamics();
        if (dynamics != null) {
            ImpedanceTables tables = new ImpedanceTables(found.ports(), dynamics);
            folder.child(CURVES).replace(table(tables.curveHeadings(), tables.curves()));
            folder.child(NETWORKS).replace(table(tables.networkHeadings(), tables.networks()));
            folder.child(CIRCUITS).replace(Subcircuits.of(found.ports(), dynamics));
            folder.child(MODEL).replace(out -> ModelArchive.write(found.ports(), dynamics, out));
        }
    }

    private static String table(List<List<String>> headings, List<List<?>> rows) {
        return Stream.concat(Stream.of(Csv.headers(headings)), rows.stream())
                .map(Csv::line)
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
