package samovar.device.aparapi;

import samovar.device.Plan;

/** A sweep of Laplace's equation from one field to another. Its second total is an own cell's largest change. */
final class JacobiKernel extends GroupReduction {
    final double[] source;
    final double[] target;

    JacobiKernel(Plan plan, LevelLayout level, double[] source, double[] target) {
        super(Tiling.ofBlocks(plan.shape().box(), plan.own(), plan.block()).within(plan.interior()), level, plan.own());
        this.source = source;
        this.target = target;
    }

    @Override
    public void run() {
        reduce(1, getLocalSize());
    }

    @Override
    void take(int i, int k, int from, int to) {
        double[] band = new double[BAND];
        int at = cell(i, from, k);
        int last = cell(i, to - 1, k);
        int left = west(at, i) - at;
        int right = east(at, i) - at;
        double behind = source[at - pitch];
        double centre = source[at];
        double most = 0.0;
        // It is NaN just if a change is, which a comparison would miss.
        double changes = 0.0;
        for (int j = from; j < to; j += BAND) {
            for (int t = 0; t < BAND; t++) {
                int here = min(at + t * pitch, last);
                double ahead = source[here + pitch];
                band[t] = 0.25 * (source[here + left] + source[here + right] + behind + ahead);
                double change = abs(band[t] - centre);
                double counted = (foreign(i, j + t, k) | (to - 1 - j - t)) < 0 ? 0.0 : change;
                most = counted > most ? counted : most;
                changes = changes + counted;
                behind = centre;
                centre = ahead;
            }
            for (int t = 0; t < BAND; t++) {
                if (j + t < to) {
                    target[at + t * pitch] = band[t];
                }
            }
            at += BAND * pitch;
        }
        raise(changes == changes + 0.0 ? most : changes, 0);
    }
}
