package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.List;
import samovar.physics.model.Material;

/** The materials that a straight walk passes through, in order. */
final class MaterialLine {
    /**
     * A stretch of one material.
     *
     * @param normal that of the surface where it starts, pointing along the walk
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Run(int material, double length, double[] normal) {}

    private final List<Run> runs = new ArrayList<>(3);

    List<Run> runs() {
        return runs;
    }

    /** Whatever holds no heat is void. */
    void add(int material, double length, double[] normal) {
        int kind = Math.max(Material.VOID, material);
        int last = runs.size() - 1;
        if (last >= 0 && runs.get(last).material == kind) {
            runs.set(last, new Run(kind, runs.get(last).length + length, runs.get(last).normal));
        } else {
            runs.add(new Run(kind, length, normal));
        }
    }

    /** The place of the first run of a material, or −1. */
    int first(int material) {
        for (int n = 0; n < runs.size(); n++) {
            if (runs.get(n).material == material) {
                return n;
            }
        }
        return -1;
    }

    int last(int material) {
        int n = runs.size() - 1;
        while (n >= 0 && runs.get(n).material != material) {
            n--;
        }
        return n;
    }
}
