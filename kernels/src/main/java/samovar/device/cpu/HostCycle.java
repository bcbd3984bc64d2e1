package samovar.device.cpu;

import samovar.device.Operator;
import samovar.grid.Coarsening;

public final class HostCycle {
    public HostCycle(Coarsening levels, int[] visits, Operator operator) {}

    public float[] solve(float[] f) {
        throw new UnsupportedOperationException("not written yet");
    }
}
