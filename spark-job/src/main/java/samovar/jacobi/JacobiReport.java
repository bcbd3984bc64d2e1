package samovar.jacobi;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.physics.laplace.JacobiSweeps;
import samovar.physics.laplace.LaplaceProblem;

/** The report of NVIDIA's Jacobi sample, line for line. Its processes are chunks. */
record JacobiReport(LaplaceProblem problem, PrintWriter out) {
    private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T");

    // What the sample counts for each update.
    private static final int OPERATIONS = 5;
    private static final int BYTES_WITH_SWAP = 48;
    private static final int BYTES_WITH_COPY = 64;

    void starting(String deviceKind, String deviceName) {
        Index topology = problem.layout().requested();
        Index points = problem.layout().shape().cells();
        Index each = points.ceilDiv(topology);
        String devices = deviceKind.equals(DeviceChoice.CPU.label()) ? "CPUs" : "GPUs";
        out.format(Locale.ROOT, "Topology size: %d x %d%n", topology.x(), topology.y());
        out.format(Locale.ROOT, "Local domain size (current node): %d x %d%n", each.x(), each.y());
        out.format(Locale.ROOT, "Global domain size (all nodes): %d x %d%n", points.x(), points.y());
        // Executors do not report whether their devices correct errors.
        out.format(
                Locale.ROOT,
                "Starting Jacobi run with %d processes using \"%s\" %s (ECC enabled: ? / %d):%n",
                processes(),
                deviceName,
                devices,
                processes());
        out.flush();
    }

    void passed(JacobiSweeps.Milestone milestone) {
        out.format(Locale.ROOT, "Iteration: %d - Residue: %.6f%n", milestone.sweep(), milestone.residue());
        out.flush();
    }

    void stopped(JacobiSweeps sweeps) {
        double seconds = sweeps.seconds();
        Index points = problem.layout().shape().cells();
        double updates = (points.x() - 2.0) * (points.y() - 2.0) * sweeps.count() / seconds;
        out.format(Locale.ROOT, "Stopped after %d iterations with residue %.6f%n", sweeps.count(), sweeps.residue());
        out.format(Locale.ROOT, "Total Jacobi run time: %.4f sec.%n", seconds);
        out.format(Locale.ROOT, "Average per-process communication time: %.4f sec.%n", sweeps.communicationSeconds());
        printRate("lattice updates", updates, "LU/s");
        printRate("FLOPS", OPERATIONS * updates, "FLOPS");
        printRate("device bandwidth", (problem.swaps() ? BYTES_WITH_SWAP : BYTES_WITH_COPY) * updates, "B/s");
        out.flush();
    }

    /** A figure with a prefix, such as {@code 1.23 GB/s}. */
    static String scaled(double value, String unit) {
        double figure = value;
        int prefix = 0;
        for (; figure > 1000 && prefix < PREFIXES.size() - 1; prefix++) {
            figure /= 1000;
        }
        return String.format(Locale.ROOT, "%.2f %s%s", figure, PREFIXES.get(prefix), unit);
    }

    private void printRate(String name, double total, String unit) {
        out.println("Measured " + name + ": " + scaled(total, unit) + " (total), " + scaled(total / processes(), unit)
                + " (per process)");
    }

    private long processes() {
        return problem.layout().counts().product();
    }
}
