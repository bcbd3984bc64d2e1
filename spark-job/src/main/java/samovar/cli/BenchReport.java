package samovar.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import samovar.bench.KernelTime;
import samovar.bench.StepTimer;
import samovar.grid.Axis;
import samovar.grid.Shape;
import samovar.run.BenchRun;

/** The results of {@code samovar bench}, for people to read. */
record BenchReport(PrintWriter out) implements BenchRun.Listener {
    @Override
    public void starting(String deviceKind, String deviceName, int executors) {
        print("Device:  %s (%s), on %d executor%s", deviceName, deviceKind, executors, executors == 1 ? "" : "s");
    }

    @Override
    public void rounds(int chunks, double job, double exchange, double bareExchange) {
        print("Round:   %.1f ms with an exchange and %.1f ms without, on %d chunks", 1e3 * exchange, 1e3 * job, chunks);
        print(
                "Spark:   %.1f ms for a bare job with a shuffle; a round is %.2f times that",
                1e3 * bareExchange, exchange / bareExchange);
    }

    @Override
    public void device(double call, double bandwidth) {
        print("Copy:    %.1f GB/s, after %.3f ms for the call", bandwidth / 1e9, 1e3 * call);
    }

    @Override
    public void kernels(Shape shape, List<KernelTime> timings, double bandwidth) {
        String size = Axis.ALL.stream()
                .filter(shape::hasFaces)
                .map(axis -> String.valueOf(shape.cells().get(axis)))
                .collect(Collectors.joining(" x ", "", " cells"));
        print("%n%-26s %9s %8s %8s %8s", size, "ms", "B/cell", "GB/s", "of copy");
        for (KernelTime timing : timings) {
            print(
                    "  %-24s %9.3f %8.0f %8.1f %7.0f%%",
                    timing.kernel(),
                    1e3 * timing.seconds(),
                    timing.bytes() / shape.cells().product(),
                    timing.bytesPerSecond() / 1e9,
                    100 * timing.bytesPerSecond() / bandwidth);
        }
    }

    void step(StepTimer.StepTime step, Shape shape) {
        double bytes = (double) step.bytesMoved() / shape.cells().product();
        if (step.number() == 0) {
            print("Set-up:  %.1f ms, with %.2f B/cell over the bus", 1e3 * step.seconds(), bytes);
            print("%n%6s %10s %10s %10s %6s %11s", "step", "iterations", "ms", "solves, ms", "ratio", "bus, B/cell");
            return;
        }
        String ratio = step.solveSeconds() == 0
                ? ""
                : String.format(Locale.ROOT, "%.2f", step.seconds() / step.solveSeconds());
        print(
                "%6d %10d %10.1f %10.1f %6s %11.2f",
                step.number(), step.iterations(), 1e3 * step.seconds(), 1e3 * step.solveSeconds(), ratio, bytes);
    }

    private void print(String line, Object... values) {
        out.println(String.format(Locale.ROOT, line, values));
        out.flush();
    }
}
