package samovar.hotspot;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.input.table.Floorplan;
import samovar.input.table.Floorplan.Block;
import samovar.input.table.Floorplan.Stretch;

/**
 * One layer of the package. All are centred on x = y = 0.
 *
 * @param name that of the layer, and of its material, in the case
 * @param prefix what HotSpot's files put before the names of its blocks
 * @param side that of a square layer; null if it is the size of its floorplan
 * @param plan its own, or else that of the nearest die, under whose blocks its temperatures are reported
 */
record Slab(
        String name,
        String prefix,
        double thickness,
        Substance substance,
        @Nullable Double side,
        Plan plan,
        boolean isPowered,
        boolean conductsSideways) {
    /** A floorplan, and the file that it came from. */
    record Plan(String file, Floorplan floorplan) {
        /** A block's place when the floorplan is centred. */
        Rectangle place(Block block) {
            return new Rectangle(
                    about(floorplan.x(), block.x().from()),
                    about(floorplan.x(), block.x().to()),
                    about(floorplan.y(), block.y().from()),
                    about(floorplan.y(), block.y().to()));
        }

        Rectangle outline() {
            return Rectangle.centred(
                    floorplan.x().length().doubleValue(), floorplan.y().length().doubleValue());
        }

        private static double about(Stretch whole, BigDecimal position) {
            return position.subtract(whole.from().add(whole.to()).divide(BigDecimal.valueOf(2)))
                    .doubleValue();
        }
    }

    /** A layer that spreads heat and has none of its own. */
    Slab(String name, String prefix, double thickness, Substance substance, @Nullable Double side, Plan plan) {
        this(name, prefix, thickness, substance, side, plan, false, true);
    }

    Rectangle outline() {
        return side == null ? plan.outline() : Rectangle.centred(side, side);
    }

    List<Block> blocks() {
        return plan.floorplan.blocks();
    }

    /** Whether its blocks are regions of the case. */
    boolean showsBlocks() {
        return isPowered || (name.startsWith("layer_") && blocks().stream().anyMatch(block -> block.filling() != null));
    }
}
