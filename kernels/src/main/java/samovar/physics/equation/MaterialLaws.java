package samovar.physics.equation;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import samovar.device.Expression;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.LabelMap;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;

/** A law of T for some of the materials, and the expressions that give each cell its own material's. */
final class MaterialLaws<L> {
    private final LabelMap labels;
    private final Map<Integer, L> laws = new TreeMap<>();

    /** Takes what gives a material's law, or null. It is asked only about those in the window. */
    MaterialLaws(CellGeometry geometry, HeatModel model, Function<Material, @Nullable L> law) {
        labels = geometry.materials();
        labels.present().filter(PlacedModel::isSolid).forEach(label -> {
            L made = law.apply(model.materials().get(PlacedModel.material(label)));
            if (made != null) {
                laws.put(label, made);
            }
        });
    }

    boolean isEmpty() {
        return laws.isEmpty();
    }

    @Nullable
    L of(int label) {
        return laws.get(label);
    }

    /** Visits each law, with 1 in its cells and 0 elsewhere. */
    void forEach(BiConsumer<L, Expression> visitor) {
        laws.forEach((label, law) -> visitor.accept(law, labels.lookUp(other -> other == label ? 1 : 0)));
    }

    /** What each cell's law gives, or something else where there is none. */
    Expression select(Function<L, Expression> value, Expression otherwise) {
        return select(value, otherwise, cells -> cells);
    }

    /** The same by the laws of other cells, such as the neighbours. */
    Expression select(Function<L, Expression> value, Expression otherwise, UnaryOperator<Expression> whose) {
        Expression sum = otherwise.where(whose.apply(labels.lookUp(label -> laws.containsKey(label) ? 0 : 1)));
        for (Map.Entry<Integer, L> law : laws.entrySet()) {
            Expression cells = labels.lookUp(label -> label == law.getKey() ? 1 : 0);
            sum = sum.plus(value.apply(law.getValue()).where(whose.apply(cells)));
        }
        return sum;
    }
}
