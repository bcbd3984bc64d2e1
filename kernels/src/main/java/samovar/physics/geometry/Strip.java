package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import samovar.physics.model.Material;

/** The share of a face in which one material, in the cell that it is seen from, meets another or itself in the next. */
record Strip(int near, int far, double share) {
    /** Two cells' views of a face may differ by this much from rounding and sampling alone. */
    private static final double DOUBT = 1e-4;

    /** Those of a cell's side. What differs between the two cells is a flat surface that lies in the face. */
    static List<Strip> of(CutCell near, int side, CutCell far) {
        int[] materials = materials(near, far);
        double[] excess = new double[materials.length];
        double changed = 0;
        List<Strip> strips = new ArrayList<>(2);
        for (int n = 0; n < materials.length; n++) {
            double here = near.share(materials[n], side);
            double there = far.share(materials[n], side ^ 1);
            if (Math.min(here, there) > 0) {
                strips.add(new Strip(materials[n], materials[n], Math.min(here, there)));
            }
            excess[n] = here - there;
            changed += Math.max(0, excess[n]);
        }
        for (int a = 0; a < materials.length && changed > DOUBT; a++) {
            for (int b = 0; b < materials.length; b++) {
                if (excess[a] > 0 && excess[b] < 0) {
                    strips.add(new Strip(materials[a], materials[b], -excess[a] * excess[b] / changed));
                }
            }
        }
        return strips;
    }

    /** Those of two cells, each once. */
    static int[] materials(CutCell one, CutCell other) {
        int[] materials = new int[one.stack().layers() + other.stack().layers()];
        int count = 0;
        for (int n = 0; n < materials.length; n++) {
            materials[count] = n < one.stack().layers()
                    ? one.material(n)
                    : other.material(n - one.stack().layers());
            int first = 0;
            while (materials[first] != materials[count]) {
                first++;
            }
            count += first == count ? 1 : 0;
        }
        return Arrays.copyOf(materials, count);
    }

    boolean isSolid() {
        return near != Material.VOID && far != Material.VOID;
    }
}
