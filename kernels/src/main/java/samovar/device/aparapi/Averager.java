package samovar.device.aparapi;

import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;

/**
 * The sweep of Laplace's equation. A cell needs only one new value from memory, too little to keep the bus busy, so a
 * thread takes a <em>band</em> of rows and starts all their loads before its first store.
 */
abstract class Averager extends Pacer {
    static final int BAND = 4;

    Averager(Allocation allocation) {
        super(allocation);
    }

    /** The bands of the interior's columns, in no more tiles than there are blocks. */
    static Tiling bands(Box interior, Tiling blocks) {
        Index band = new Index(1, BAND, 1);
        return new Tiling(
                interior.with(Axis.Y, 0, interior.size().ceilDiv(band).y()),
                blocks.origin().with(Axis.Y, 0),
                blocks.tile().ceilDiv(band));
    }

    /** Sweeps from r to z in even passes and back in odd ones; the second total is an own cell's largest change. */
    final void average(int i, int band, int k) {
        int source = (getPassId() & 1) == 0 ? fieldR : fieldZ;
        double[] from = wide(source);
        double[] to = wide(fieldR + fieldZ - source);
        double[] means = new double[BAND];
        int first = 1 + band * BAND;
        int start = cell(i, first, k);
        int rows = min(BAND, cellsY - 1 - first);
        int left = west(start, i);
        int right = east(start, i);
        double behind = from[start - pitch];
        double centre = from[start];
        int skipped = outside(i, ownLoX, ownHiX) | outside(k, ownLoZ, ownHiZ);
        double largest = 0.0;
        // It is NaN just if a change is, which a comparison would miss.
        double sum = 0.0;
        for (int t = 0; t < BAND; t++) {
            int rise = min(t, rows - 1) * pitch;
            double ahead = from[start + rise + pitch];
            means[t] = 0.25 * (from[left + rise] + from[right + rise] + behind + ahead);
            double change = abs(means[t] - centre);
            double counted = (skipped | outside(first + t, ownLoY, ownHiY)) < 0 ? 0.0 : change;
            largest = counted > largest ? counted : largest;
            sum = sum + counted;
            behind = centre;
            centre = ahead;
        }
        for (int t = 0; t < BAND; t++) {
            if (t < rows) {
                to[start + t * pitch] = means[t];
            }
        }
        raise(sum == sum + 0.0 ? largest : sum);
    }
}
