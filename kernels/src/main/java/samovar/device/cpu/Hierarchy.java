package samovar.device.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import samovar.device.LevelCoefficients;
import samovar.device.cpu.Wavefront.Pass;
import samovar.grid.Coarsening;

/** A stack of levels, and the legs of the cycle between them. Each leg on a level is one trip through its memory. */
final class Hierarchy {
    private final List<CpuLevel> levels = new ArrayList<>();
    private final List<GridTransfer> transfers = new ArrayList<>();
    private final List<List<Pass>> downs = new ArrayList<>();
    private final List<List<Pass>> ups = new ArrayList<>();
    private final Wavefront wavefront;

    Hierarchy(CpuLevel top, Coarsening coarsening, Rows rows, Wavefront wavefront) {
        this.wavefront = wavefront;
        levels.add(top);
        for (int n = 0; n < coarsening.depth(); n++) {
            CpuLevel level = levels.get(n);
            levels.add(new CpuLevel(coarsening.shape(n + 1), CpuLevel.F, rows));
            GridTransfer transfer = new GridTransfer(level, bottom(), coarsening, n);
            transfers.add(transfer);
            downs.add(List.of(level.smooth(1), level.smooth(0), level.smooth(1), transfer.restrict()));
            ups.add(List.of(transfer.prolong(), level.smooth(1), level.smooth(0), level.smooth(1), level.smooth(0)));
        }
        downs.add(List.of());
        ups.add(List.of());
    }

    /** The levels of an operator, on all of this JVM's cores. */
    static Hierarchy of(Coarsening coarsening, LevelCoefficients operator) {
        CpuDevice cpu = new CpuDevice();
        CpuLevel top = new CpuLevel(coarsening.finest(), CpuLevel.F, cpu.rows());
        Hierarchy hierarchy = new Hierarchy(top, coarsening, cpu.rows(), new Wavefront(cpu.threads(), top.storage));
        top.matrix.build(operator, hierarchy.wavefront);
        hierarchy.coarsen();
        return hierarchy;
    }

    /** The most heap that the levels take, if the first holds the vectors up to this one. */
    static long bytesFor(Coarsening coarsening, int lastSlot) {
        return IntStream.rangeClosed(0, coarsening.depth())
                .mapToLong(n -> CpuLevel.bytesFor(coarsening.shape(n), n == 0 ? lastSlot : CpuLevel.F))
                .sum();
    }

    /** The number of the bottom level. */
    int depth() {
        return transfers.size();
    }

    CpuLevel level(int n) {
        return levels.get(n);
    }

    CpuLevel bottom() {
        return levels.get(levels.size() - 1);
    }

    /** Builds every further level's matrix from the top level's. */
    void coarsen() {
        transfers.forEach(transfer -> transfer.coarsen(wavefront));
    }

    /** Goes down from level n with x = 0. */
    void down(int n) {
        CpuLevel level = level(n);
        down(n, List.of(Pass.pointwise((j, k, scratch) -> level.smoothFromZero(j, k))));
    }

    /** Goes down from level n, after passes that end with the first half-sweep. */
    void down(int n, List<Pass> before) {
        run(n, before, downs.get(n));
    }

    /** Comes up to level n, and then runs the given passes. */
    void up(int n, List<Pass> after) {
        run(n, ups.get(n), after);
    }

    private void run(int n, List<Pass> first, List<Pass> second) {
        List<Pass> passes = new ArrayList<>(first);
        passes.addAll(second);
        wavefront.run(level(n).storage, passes);
    }
}
